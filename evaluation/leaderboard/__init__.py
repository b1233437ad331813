"""Scoring systems on the held-out lines of each release."""
