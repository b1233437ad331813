"""Bulk writes, transitions and compiled queries."""
