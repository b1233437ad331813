"""Readability measures that people contribute, and their scores."""
