"""Full-text search over the lines of published documents."""
