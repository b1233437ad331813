"""The page on which people simplify a text with help."""
