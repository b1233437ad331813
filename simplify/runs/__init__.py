"""Training and running the automatic simplifiers on the site."""
