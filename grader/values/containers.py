"""For languages that do not tell a list from a tuple or a vector, at depths where nothing is declared."""

from typing import Any

import numpy as np


def in_containers_of(right: Any, value: Any) -> Any:
    """The value, with each sequence in the kind of container that the right answer has in that place."""
    if isinstance(right, dict) and isinstance(value, dict):
        return {key: in_containers_of(right.get(key), item) for key, item in value.items()}
    if not isinstance(right, list | tuple):
        return value
    items = value
    if isinstance(value, np.ndarray) and sum(length > 1 for length in value.shape) <= 1:
        items = value.ravel().tolist()
    if not isinstance(items, list | tuple) or len(items) != len(right):
        return value
    return type(right)(map(in_containers_of, right, items))
