import torch.nn as nn
import torch.nn.functional as F


class Residual(nn.Module):
    def __init__(self, width, hidden):
        super(Residual, self).__init__()
        self.inner = nn.Linear(width, hidden)
        self.outer = nn.Linear(hidden, width)

    def forward(self, x):
        h = F.relu(self.inner(x))
        return self.outer(h) + x
