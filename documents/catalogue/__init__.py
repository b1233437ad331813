"""Finding, scoring, counting and showing what is published."""
