"""The files of a release: writing them, describing them, reading and importing them."""
