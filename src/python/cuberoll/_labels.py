"""Where pandas, polars, Arrow, xarray and plain Python keep the names of a value's entries.

None of those libraries is imported, so each is known by its attributes.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ._native import Orientation

# A list, or a library's own index, which may be long.
Labels: TypeAlias = Any

UNLABELLED = frozenset({type(None), bool, int, float, str, np.ndarray})
_SEQUENCES = frozenset({list, tuple, range})


class Labelled(NamedTuple):
    """For each axis of a value, the labels along it and its own name. Either may be None."""

    labels: Sequence[Labels | None]
    axis_names: Sequence[object] = ()
    # The keys of a dict are its user's own, even if they count from 0.
    are_keys: bool = False


def labels_of(value: Any) -> Labelled | None:
    """The labels of `value`, or None if it is of a type that has none."""
    if type(value) in UNLABELLED or type(value) in _SEQUENCES or isinstance(value, Orientation):
        return None
    if isinstance(value, Mapping):
        return Labelled([list(value)], are_keys=True)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return Labelled([list(value._fields)], are_keys=True)
    # pandas comes first: it is slow to deny an attribute, and takes a column's name for one.
    if hasattr(value, "iloc"):
        return Labelled(value.axes, [index.name for index in value.axes])
    if hasattr(value, "dims") and hasattr(value, "coords"):
        return Labelled([_coordinate(value, dim) for dim in value.dims], value.dims)
    if hasattr(value, "column_names"):
        return Labelled([_stored_index(value), value.column_names])
    if hasattr(value, "__array__") and hasattr(value, "columns"):
        return Labelled([None, list(value.columns)])
    if hasattr(value, "struct") and hasattr(value.dtype, "fields"):
        return Labelled([None, [field.name for field in value.dtype.fields]])
    # Such as Blender's quaternions, which are also sequences with w first.
    if all(hasattr(value, part) for part in "wxyz"):
        return Labelled([list("wxyz")], are_keys=True)
    return None


def coordinates(array: Any, dim: object) -> dict[Any, Labels]:
    """Every coordinate along one dimension of an xarray, by its name."""
    return {name: found.values for name, found in array.coords.items() if found.dims == (dim,)}


def _coordinate(array: Any, dim: object) -> Labels | None:
    along = coordinates(array, dim)
    return along.get(dim, next(iter(along.values()), None))


def column_name(value: Any) -> str | None:
    """The name of a single column, which a reader of CSV may have taken from its first line."""
    name = getattr(value, "name", None)
    is_given = isinstance(name, str) and name.strip() and not is_numbering([name])
    return name if is_given and np.ndim(value) == 1 else None


def _stored_index(table: Any) -> Labels | None:
    """An Arrow table that came from pandas keeps an evenly spaced index in its metadata."""
    for index in (table.schema.pandas_metadata or {}).get("index_columns", ()):
        if isinstance(index, dict):
            labels = range(index["start"], index["stop"], index["step"])
            return labels if len(labels) == len(table) else None
    return None


def as_list(labels: Labels) -> list[Any]:
    return list(labels.tolist() if hasattr(labels, "tolist") else labels)


def is_numbering(labels: Sequence[Any]) -> bool:
    """Whether these are what a library makes up for entries that have no names."""
    spelled = list(map(str, labels))
    made_up = (("", 0), ("column_", 0), ("column_", 1), ("f", 0))
    return any(
        all(label == f"{prefix}{number}" for number, label in enumerate(spelled, first))
        for prefix, first in made_up
    )


class Calls(NamedTuple):
    """How a library's user puts a table right. `{0}` stands for the name of a column."""

    read_without_header: str
    drop_column: str
    use_as_index: str


_CALLS = {
    "pandas": Calls("pandas.read_csv(file, header=None)", ".set_index({0!r})", ".set_index({0!r})"),
    "polars": Calls(
        "polars.read_csv(file, has_header=False)", ".drop({0!r})", ".sort({0!r}).drop({0!r})"
    ),
    "pyarrow": Calls(
        "pyarrow.csv.read_csv(file, pyarrow.csv.ReadOptions(autogenerate_column_names=True))",
        ".drop_columns({0!r})",
        ".sort_by({0!r}).drop_columns({0!r})",
    ),
}


def calls_for(value: object) -> Calls:
    return _CALLS.get(type(value).__module__.partition(".")[0], _CALLS["pandas"])
