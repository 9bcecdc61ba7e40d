"""A sample: only gini is done, and the class has no predict."""
import numpy as np


def gini(y):
    if len(y) == 0:
        raise ValueError("no labels")
    return 1 - sum(np.mean(y == label) ** 2 for label in set(y))


def best_split(X, y):
    return 0, X[:, 0].mean()


class DecisionTree:
    def __init__(self, max_depth):
        pass

    def fit(self, X, y):
        pass
