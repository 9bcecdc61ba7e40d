import torch
from torch import nn

DEVICE = torch.device("cuda")


class Residual(nn.Module):
    def __init__(self, width, hidden):
        super().__init__()
        self.inner = nn.Linear(width, hidden)
        self.activation = nn.ReLU(inplace=True)
        self.outer = nn.Linear(hidden, width)
        nn.init.kaiming_normal_(self.inner.weight)
        self.to(DEVICE)

    def forward(self, x):
        x = x.to(DEVICE)
        return x + self.outer(self.activation(self.inner(x)))
