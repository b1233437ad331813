"""Access requests, exports and frozen releases."""
