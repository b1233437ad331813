"""Backups that belong to no one database or version of the schema."""
