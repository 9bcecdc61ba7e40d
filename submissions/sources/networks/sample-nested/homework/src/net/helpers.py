import numpy as np


class Saved:
    def __init__(self, **arrays):
        self.__dict__.update(arrays)


def relu(z):
    return z * (z > 0)


def log_softmax(scores):
    scores = scores - scores.max(1, keepdims=True)
    return scores - np.log(np.exp(scores).sum(1, keepdims=True))
