"""What a worker is asked to do on a case, and how its results are read."""
