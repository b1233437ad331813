"""A database backend: SQLite, with writers that queue."""
