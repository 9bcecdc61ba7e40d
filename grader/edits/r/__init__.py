"""Edits to R."""
