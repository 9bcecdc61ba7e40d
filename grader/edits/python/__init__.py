"""Edits to Python, found on its syntax tree and made in its text."""
