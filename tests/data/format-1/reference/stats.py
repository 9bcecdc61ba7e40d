import numpy as np


def spread(x):
    return float(np.sum((x - np.mean(x)) ** 2) / (len(x) - 1))


def centre(x):
    return x - np.mean(x)


def roll(sides):
    return int(np.random.randint(1, sides + 1))


def divisor(n):
    return n
