import numpy as np


def spread(x):
    total = 0.0
    for value in x:
        total += value
    middle = total / len(x)
    squares = [(value - middle) * (value - middle) for value in x]
    return sum(squares) / (len(squares) - 1)


def centre(x):
    shifted = np.zeros(len(x))
    for place in range(len(x)):
        shifted[place] = x[place] - sum(x) / len(x)
    return shifted


def roll(sides):
    faces = np.arange(sides) + 1
    return int(np.random.choice(faces))


def divisor(n):
    # try each candidate in turn until one goes in
    candidate = 2
    while n % candidate != 0:
        candidate += 1
    return candidate


def discussion():
    print("The mean is estimated too, which costs one degree of freedom.")
