import numpy as np


def dense_forward(x, w, b):
    z = x @ w + b
    return np.maximum(z, 0), (x, w, z)


def dense_backward(dout, cache):
    x, w, z = cache
    dz = dout * (z > 0)
    return dz @ w.T, x.T @ dz, dz.sum(axis=0)


def softmax_loss(scores, y):
    shifted = scores - scores.max(axis=1, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    is_label = np.eye(scores.shape[1])[y]
    return -(is_label * log_p).sum() / len(y), (np.exp(log_p) - is_label) / len(y)


class BatchNorm:
    def __init__(self, gamma, beta, momentum, eps):
        self.gamma, self.beta = gamma, beta
        self.momentum, self.eps = momentum, eps
        self.running_mean = np.zeros_like(gamma)
        self.running_var = np.ones_like(gamma)

    def forward(self, x, training):
        mean, var = self.running_mean, self.running_var
        if training:
            mean, var = x.mean(axis=0), x.var(axis=0)
            self.running_mean += self.momentum * (mean - self.running_mean)
            self.running_var += self.momentum * (var - self.running_var)
        return self.gamma * (x - mean) / np.sqrt(var + self.eps) + self.beta
