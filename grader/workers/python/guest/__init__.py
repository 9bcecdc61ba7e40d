"""The Python worker. It runs in the course's own interpreter, 2.7 or 3, and needs only NumPy."""
