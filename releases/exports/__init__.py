"""Filtered downloads, streamed from one consistent read of the database."""
