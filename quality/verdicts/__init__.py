"""The jobs that judge stored answers and versions, and all that follows from a verdict."""
