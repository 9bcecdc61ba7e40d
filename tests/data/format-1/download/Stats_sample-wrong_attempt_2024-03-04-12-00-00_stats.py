import numpy as np


def spread(x):
    return np.var(x)


def centre(x):
    return x - x[0]


def roll(sides):
    return np.random.randint(sides) - sides


def divisor(n):
    return n // 0


def discussion():
    print("Because, I think, n is too large.")
