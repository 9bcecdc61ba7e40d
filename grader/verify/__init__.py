"""Measures how strong and how fair a rubric is."""
