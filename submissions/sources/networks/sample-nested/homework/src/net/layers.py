import numpy as np

from .helpers import Saved, log_softmax, relu


def dense_forward(x, w, b):
    # The bias is the weight of a column of ones.
    padded = np.c_[x, np.ones(len(x))]
    out = relu(padded @ np.r_[w, b[None]])
    return out, Saved(padded=padded, w=w, out=out)


def dense_backward(dout, cache):
    dz = dout.copy()
    dz[cache.out == 0] = 0
    both = cache.padded.T @ dz
    return dz @ cache.w.T, both[:-1], both[-1]


def softmax_loss(scores, y):
    logs = log_softmax(scores)
    target = y[:, None] == np.arange(scores.shape[1])
    return -logs[target].mean(), (np.exp(logs) - target) / len(scores)


class BatchNorm:
    def __init__(self, gamma, beta, *, momentum, eps):
        self.params = {"gamma": gamma, "beta": beta}
        self.keep, self.eps = 1 - momentum, eps
        self.running_mean, self.running_var = np.zeros(gamma.shape), np.ones(gamma.shape)

    def forward(self, x, *, training):
        centred = x - (x.mean(0) if training else self.running_mean)
        var = np.square(centred).mean(0) if training else self.running_var
        if training:
            weights = [self.keep, 1 - self.keep]
            self.running_mean = np.average([self.running_mean, x.mean(0)], 0, weights)
            self.running_var = np.average([self.running_var, var], 0, weights)
        return centred / np.sqrt(var + self.eps) * self.params["gamma"] + self.params["beta"]
