"""A small library of neural networks."""
