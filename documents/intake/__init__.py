"""From a contributor's files to a screened draft."""
