"""Documents, lines, versions, scores, uploads and the catalogue."""
