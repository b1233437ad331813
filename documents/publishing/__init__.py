"""Publishing, moderating and withdrawing."""
