import torch
from torch import nn


class Residual(nn.Module):
    def __init__(self, width, hidden):
        super().__init__()
        self.inner = nn.Linear(width, hidden)
        self.outer = nn.Linear(hidden, width)

    def forward(self, x):
        return x + self.outer(torch.relu(self.inner(x)))
