"""A sample: it grows one level too many, and gini of nothing gives 1."""
from collections import Counter


def gini(y):
    return 1.0 - sum((count / len(y)) ** 2 for count in Counter(list(y)).values())


def best_split(X, y):
    best, best_score = (None, None), float("inf")
    for j in range(X.shape[1]):
        values = sorted(set(X[:, j]))
        for a, b in zip(values, values[1:]):
            t = (a + b) / 2
            mask = X[:, j] <= t
            score = mask.mean() * gini(y[mask]) + (1 - mask.mean()) * gini(y[~mask])
            if score <= best_score:
                best, best_score = (j, t), score
    return best


class Node:
    def __init__(self, label):
        self.label = label
        self.left = self.right = None


class DecisionTree:
    def __init__(self, max_depth=5):
        self.max_depth = max_depth

    def fit(self, X, y):
        self._root = self._build(X, y, 0)
        return self

    def _build(self, X, y, depth):
        node = Node(Counter(y).most_common(1)[0][0])
        if depth <= self.max_depth and gini(y) > 0:
            node.feature, node.threshold = best_split(X, y)
            if node.feature is not None:
                mask = X[:, node.feature] <= node.threshold
                node.left = self._build(X[mask], y[mask], depth + 1)
                node.right = self._build(X[~mask], y[~mask], depth + 1)
        return node

    def predict(self, X):
        labels = []
        for x in X:
            node = self._root
            while node.left:
                node = node.left if x[node.feature] <= node.threshold else node.right
            labels.append(node.label)
        return labels
