"""Conventions that every page, endpoint and command shares."""
