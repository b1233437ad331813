"""Checks on the text of an answer. They take strings, return plain values and need no Django."""
