"""Counts, formulas, reading levels and word difficulty."""
