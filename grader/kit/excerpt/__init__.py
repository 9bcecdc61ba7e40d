"""Cuts the instructor's files down to what some of their functions need."""
