"""Planning, running and following a campaign."""
