"""The axes of a maze, a drawing or a board, whose labels may be cells that a reader took away."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _names
from ._labels import Labels, as_list, calls_for, column_name, is_numbering

# pandas and polars number a repeated name, as `#.1` and `#_duplicated_0`.
_CELL = re.compile(r"([.#*SGEsge]|[-+]?\d+(\.\d+)?)(\.\d+|_duplicated_\d+)?")
_CELLS = re.compile(r"[-+.#*SGEsge\d\s;,|]+")


def _are_text_of(pattern: re.Pattern[str], labels: list[Any]) -> bool:
    return all(isinstance(label, str) and pattern.fullmatch(label.strip()) for label in labels)


@dataclass(frozen=True)
class _Rows:
    title: str = "row"

    def arranged(
        self, name: str, value: Any, labels: Labels, entries: NDArray[Any]
    ) -> NDArray[Any]:
        keys = as_list(labels)
        if not is_numbering(keys) and _are_text_of(_CELL, keys):
            raise ValueError(
                f"{name}: the index is a column of cells; "
                f"read the file with {calls_for(value).read_without_header}"
            )
        if np.asarray(labels).dtype.kind in "iuf" and not _rise_or_fall(keys):
            raise ValueError(
                f"{name}: the index neither rises nor falls, so it may be cells or another order; "
                "pass a NumPy array of all the cells in their order"
            )
        return entries


@dataclass(frozen=True)
class _Columns:
    title: str = "column"

    def arranged(
        self, name: str, value: Any, labels: Labels, entries: NDArray[Any]
    ) -> NDArray[Any]:
        keys, calls = as_list(labels), calls_for(value)
        if is_numbering(keys):
            return entries
        if isinstance(value, tuple) and keys[0] == "Index":
            raise ValueError(f"{name}: each row begins with an index; use itertuples(index=False)")
        if _are_text_of(_CELL, keys):
            raise ValueError(
                f"{name}: the names of the columns are a row of cells; "
                f"read the file with {calls.read_without_header}"
            )
        if len(keys) == 1 and _are_text_of(_CELLS, keys):
            raise ValueError(
                f"{name}: the name of the only column is a row of cells; pass a maze as the text "
                f"of its file, or give the file's separator to {calls.read_without_header}"
            )
        if isinstance(keys[0], str) and entries.ndim == 2 and _counts_rows(entries[0].tolist()):
            raise ValueError(
                f"{name}: the column {keys[0]!r} counts the rows, as an index does; "
                f"pass {name}{calls.drop_column.format(keys[0])}, or a NumPy array if it is cells"
            )
        return entries


def _rise_or_fall(numbers: list[Any]) -> bool:
    rising = sorted(set(numbers))
    return numbers in (rising, rising[::-1])


def _counts_rows(column: list[Any]) -> bool:
    counts = (list(range(first, first + len(column))) for first in (0, 1))
    return len(column) >= 3 and column in counts


def read(name: str, value: Any) -> Any:
    """The cells of a grid, or of one grid after another, without their labels."""
    if (title := column_name(value)) is not None and _CELLS.fullmatch(title):
        raise ValueError(
            f"{name}: the column's name is a row of cells; "
            f"read the file with {calls_for(value).read_without_header}, or rename the column"
        )
    return _names.read(name, value, _Rows(), _Columns())
