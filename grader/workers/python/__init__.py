"""Python 3 and the real Python 2.7. `guest/` is the code that runs inside a worker."""
