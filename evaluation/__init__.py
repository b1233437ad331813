"""Metrics for simplification systems, and the leaderboard."""
