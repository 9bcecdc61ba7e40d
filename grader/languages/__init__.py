"""Reads and writes the code of each language. Nothing here runs any."""
