"""Trained simplifiers and their runs."""

__all__: list[str] = []
