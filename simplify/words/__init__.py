"""Finds hard words and offers simpler ones. Takes strings, returns plain values."""
