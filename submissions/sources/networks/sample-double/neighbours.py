import numpy as np


class Nearest:
    def __init__(self, k):
        self.k = k

    def fit(self, X, y):
        self.X = X.copy()
        self.classes, self.codes = np.unique(y, return_inverse=True)

    def predict(self, Z):
        ranks = ((self.X[None] - Z[:, None]) ** 2).sum(-1).argsort(1).argsort(1)
        queries, rows = np.nonzero(ranks < self.k)
        votes = np.zeros((len(Z), len(self.classes)))
        np.add.at(votes, (queries, self.codes[rows]), 1)
        return self.classes[votes.argmax(1)].tolist()
