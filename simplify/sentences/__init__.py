"""Splits sentences, and turns the passive into the active (Lee et al. 2016, Table 1)."""
