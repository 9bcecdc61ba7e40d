"""Reads PyTorch's tensors by their values, and makes them again. Python 2.7 must be able to load it."""

import importlib
import sys

import numpy as np

from grader.values.wire import Tagged

MYPY = False
if MYPY:
    from typing import Any

TAG = "tensor"


def is_tensor(value):
    # type: (Any) -> bool
    return isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ()))


def as_array(tensor):
    # type: (Any) -> Any
    """Its numbers, however they are stored. A nested tensor is a list of arrays."""
    torch = sys.modules["torch"]
    if tensor.is_nested:
        return [as_array(part) for part in tensor.unbind()]
    tensor = tensor.detach()
    if tensor.is_quantized:
        tensor = tensor.dequantize()
    if tensor.layout != torch.strided:
        tensor = tensor.to_dense()
    if tensor.is_floating_point() and tensor.element_size() < 4:  # NumPy has no bfloat16
        tensor = tensor.float()
    if tensor.dtype == torch.complex32:
        tensor = tensor.to(torch.complex64)
    return tensor.cpu().resolve_conj().resolve_neg().numpy()


def pack(array):
    # type: (Any) -> Any
    """An array that is to arrive as a tensor. It goes flat, since the wire format has no array of rank 0."""
    if isinstance(array, list):
        return [pack(part) for part in array]
    return Tagged(TAG, (list(array.shape), np.ravel(array)))


def unpack(tagged):
    # type: (Tagged) -> Any
    shape, entries = tagged.content
    if type(entries) is not np.ndarray:
        raise ValueError("a tensor holds an array")
    return entries.reshape(shape)


def revive(tagged):
    # type: (Tagged) -> Any
    torch = importlib.import_module("torch")
    tensor = torch.from_numpy(unpack(tagged)).clone()  # with storage of its own, which can be resized
    # Work that has made doubles the default would get doubles from the pasted case too.
    if tensor.dtype == torch.float32 and torch.get_default_dtype() == torch.float64:
        return tensor.double()
    return tensor
