import torch


class Residual(torch.nn.Module):
    """In double precision throughout."""

    def __init__(self, width, hidden):
        super().__init__()
        self.inner = torch.nn.Linear(width, hidden, dtype=torch.float64)
        self.outer = torch.nn.Linear(hidden, width, dtype=torch.float64)

    def forward(self, x):
        x = x.double()
        h = (x @ self.inner.weight.T + self.inner.bias).clamp(min=0)
        return torch.addmm(x + self.outer.bias, h, self.outer.weight.T)
