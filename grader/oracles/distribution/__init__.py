"""Judges a function that draws random numbers. A right one fails by chance at most once in a million."""
