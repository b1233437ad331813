"""The editor's endpoints. The page uses the same ones."""
