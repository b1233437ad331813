"""Campaigns, training, worker pages, marketplaces and payments."""
