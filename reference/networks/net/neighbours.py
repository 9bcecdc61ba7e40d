import numpy as np


class Nearest:
    def __init__(self, k):
        self.k = k

    def fit(self, X, y):
        self.X, self.y = X, y

    def predict(self, Z):
        distances = np.linalg.norm(Z[:, None] - self.X, axis=2)
        nearest = distances.argsort(axis=1)[:, : self.k]
        labels = np.unique(self.y)
        votes = (self.y[nearest][:, :, None] == labels).sum(axis=1)
        return labels[votes.argmax(axis=1)]
