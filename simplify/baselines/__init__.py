"""The learned simplifiers that research compares against. The editor needs none of them."""
