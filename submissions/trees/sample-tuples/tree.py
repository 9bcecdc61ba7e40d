"""A sample: right, with sorted sweeps and a tree of closures."""
import numpy as np


def gini(y):
    if y.size == 0:
        raise ValueError
    p = np.bincount(y) / y.size
    return p @ (1 - p)


def best_split(X, y):
    found = []
    for j in range(X.shape[1]):
        order = X[:, j].argsort()
        x, labels = X[order, j], y[order]
        for i in np.flatnonzero(np.diff(x)) + 1:
            found.append((i * gini(labels[:i]) + (len(y) - i) * gini(labels[i:]), j, x[i - 1 : i + 1].mean()))
    return min(found)[1:]


def grow(X, y, depth):
    if depth == 0 or (y == y[0]).all():
        return lambda x: np.bincount(y).argmax()
    j, t = best_split(X, y)
    high = X[:, j] > t
    sides = [grow(X[~high], y[~high], depth - 1), grow(X[high], y[high], depth - 1)]
    return lambda x: sides[int(x[j] > t)](x)


class DecisionTree:
    def __init__(self, max_depth):
        self.depth = max_depth

    def fit(self, X, y):
        self.classify = grow(X, y, self.depth)

    def predict(self, X):
        return np.apply_along_axis(self.classify, 1, X)


demo = np.loadtxt("C:/Users/sample/plants.txt")
