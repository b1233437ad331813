"""Measuring how much of what was published is harmful or ungrammatical."""
