"""Contributed versions, their links and their rewrites."""
