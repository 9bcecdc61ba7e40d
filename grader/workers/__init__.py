"""Runs a program in a confined process, whatever its language."""
