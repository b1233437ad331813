"""Withdrawing a document or a version from every package."""
