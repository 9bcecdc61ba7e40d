import numpy as np


def gini(y):
    if len(y) == 0:
        raise ValueError("there are no labels")
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return 1 - (shares**2).sum()


def impurity(left, right):
    return len(left) * gini(left) + len(right) * gini(right)


def decline_ties(costs):
    if len(costs) == 0 or np.sum(np.isclose(costs, min(costs))) > 1:
        raise ValueError("decline: no one choice is the best")


def best_split(X, y):
    splits, costs = [], []
    for feature, column in enumerate(X.T):
        values = np.unique(column)
        for threshold in (values[:-1] + values[1:]) / 2:
            splits.append((feature, threshold))
            costs.append(impurity(y[column < threshold], y[column > threshold]))
    decline_ties(costs)
    return splits[np.argmin(costs)]


def commonest(y):
    labels, counts = np.unique(y, return_counts=True)
    decline_ties(-counts)
    return labels[counts.argmax()]


def decline_boundary(value, threshold):
    if value == threshold:
        raise ValueError("decline: a value on the threshold may go either way")


class DecisionTree:
    def __init__(self, max_depth):
        self.max_depth = max_depth

    def fit(self, X, y):
        self.root = self.grow(X, y, self.max_depth)
        return self

    def grow(self, X, y, depth):
        if depth == 0 or len(set(y)) == 1:
            return y
        feature, threshold = best_split(X, y)
        low = X[:, feature] < threshold
        return (
            feature,
            threshold,
            self.grow(X[low], y[low], depth - 1),
            self.grow(X[~low], y[~low], depth - 1),
        )

    def predict(self, Z):
        return np.array([self.label_of(row) for row in Z])

    def label_of(self, row):
        node = self.root
        while isinstance(node, tuple):
            feature, threshold, low, high = node
            decline_boundary(row[feature], threshold)
            node = low if row[feature] < threshold else high
        return commonest(node)
