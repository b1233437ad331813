"""Files, tables, sentences and words. No Django."""
