"""The cache is the backward pass itself."""

import numpy as np


def dense_forward(x, w, b):
    out = (np.einsum("nd,dh->nh", x, w) + b).clip(min=0)

    def backward(dout):
        dz = np.sign(out) * dout
        return np.einsum("nh,dh->nd", dz, w), np.einsum("nd,nh->dh", x, dz), np.einsum("nh->h", dz)

    return out, backward


def dense_backward(dout, cache):
    return cache(dout)


def softmax_loss(scores, y):
    loss = 0.0
    dscores = np.empty_like(scores)
    for i, (row, label) in enumerate(zip(scores, y)):
        total = np.logaddexp.reduce(row)
        loss += total - row[label]
        dscores[i] = np.exp(row - total)
        dscores[i, label] -= 1
    return loss / len(y), dscores / len(y)


class BatchNorm:
    def __init__(self, gamma, beta, momentum, eps):
        self.scale, self.shift, self.rate, self.eps = gamma, beta, momentum, eps
        self.running_mean, self.running_var = 0 * gamma, 0 * gamma + 1

    def _apply(self, x, mean, var):
        slope = self.scale * (var + self.eps) ** -0.5
        return slope * x + (self.shift - slope * mean)

    def forward(self, x, training):
        if not training:
            return self._apply(x, self.running_mean, self.running_var)
        mean = x.sum(0) / len(x)
        var = (x * x).sum(0) / len(x) - mean * mean
        self.running_mean = self.running_mean + self.rate * (mean - self.running_mean)
        self.running_var = self.running_var + self.rate * (var - self.running_var)
        return self._apply(x, mean, var)
