"""The instructor's commands: grading a class into a results folder, and checking one submission."""
