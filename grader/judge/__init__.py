"""Puts a question's task and oracles together, for a submission or for one of the instructor's own solutions."""
