"""NumPy's masked arrays, whose mask most of NumPy drops in silence."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_NEVER_MASKED = {int, float, str, np.ndarray}


def refuse_masked(name: str, value: object) -> None:
    """Raises if `value` has masked entries, also inside a list."""
    if type(value) in _NEVER_MASKED:
        return
    if isinstance(value, list | tuple):
        if not set(map(type, value)) <= _NEVER_MASKED:
            for item in value:
                refuse_masked(name, item)
    elif isinstance(value, np.ndarray) and is_masked(value):
        raise ValueError(f"{name}: found masked entries; fill them, or leave them out")


def is_masked(array: NDArray[Any]) -> bool:
    # Records have a flag for each field.
    return bool(np.ascontiguousarray(np.ma.getmask(array)).view(bool).any())
