"""Rewrites put back into their own Word file, as tracked changes."""
