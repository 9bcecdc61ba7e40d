"""Edits to MATLAB code."""
