import numpy as np


def dense_forward(x, w, b):
    out = np.dot(x, w) + b
    dead = out < 0
    out[dead] = 0
    return out, {"input": x, "weights": w, "dead": dead}


def dense_backward(dout, cache):
    grad = np.where(cache["dead"], 0.0, dout)
    dx = np.dot(grad, cache["weights"].T)
    dw = np.dot(cache["input"].T, grad)
    db = np.sum(grad, axis=0)
    return dx, dw, db


def softmax_loss(scores, y):
    # TODO
    pass


class BatchNorm:
    def __init__(self, gamma, beta, momentum=0.1, eps=1e-5):
        self.gamma = gamma
        self.beta = beta
        self.momentum = momentum
        self.eps = eps
        self.running_mean = np.zeros(len(gamma))
        self.running_var = np.ones(len(gamma))

    def forward(self, x, training=True):
        if training:
            mu = np.mean(x, axis=0)
            var = np.var(x, axis=0)
            self.running_mean = (1 - self.momentum) * self.running_mean + self.momentum * mu
            self.running_var = (1 - self.momentum) * self.running_var + self.momentum * var
        else:
            mu = self.running_mean
            var = self.running_var
        x_hat = (x - mu) / (np.sqrt(var) + self.eps)
        return self.gamma * x_hat + self.beta
