import numpy as np


class Nearest:
    def __init__(self, k=1):
        self.k = k

    def fit(self, X, y):
        self.train = X
        self.one_hot = np.eye(y.max() + 1)[y]
        return self

    def slow_distances(self, Z):
        """Only for checking the vectorised ones."""
        return np.array([[np.sum((z - x) ** 2) for x in self.train] for z in Z])

    def predict(self, Z):
        squared = (Z**2).sum(1)[:, None] - 2 * Z @ self.train.T + (self.train**2).sum(1)
        closest = np.argpartition(squared, self.k - 1, axis=1)[:, : self.k]
        return self.one_hot[closest].sum(axis=1).argmax(axis=1)
