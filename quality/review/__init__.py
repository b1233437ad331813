"""What reviewers see and decide, and what a pool learns from them."""
