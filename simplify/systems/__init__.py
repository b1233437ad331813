"""Automatic simplifiers. They take strings and return strings, and need no Django."""
