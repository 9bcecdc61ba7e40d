"""The ways of deciding whether results are right."""
