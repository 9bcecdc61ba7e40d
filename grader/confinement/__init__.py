"""Confines a worker, and proves that the confinement holds."""
