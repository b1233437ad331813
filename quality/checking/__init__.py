"""People's votes on answers: what to ask, whom to ask, and what the votes come to."""
