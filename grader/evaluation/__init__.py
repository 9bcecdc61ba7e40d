"""Runs one submission against an assignment's suites, and records what it did."""
