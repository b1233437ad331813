"""Sending the open edition of a release to other sites."""
