"""Enrolments, visits and seats, and the pages that workers see."""
