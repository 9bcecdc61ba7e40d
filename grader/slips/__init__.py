"""Looks for the smallest edit to a wrong answer after which it passes the whole suite."""
