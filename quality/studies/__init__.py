"""Old studies: results files that are imported into a pool and judged."""
