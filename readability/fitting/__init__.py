"""Makes the fitted numbers. Scoring never imports this package."""
