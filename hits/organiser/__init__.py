"""The pages that organisers see."""
