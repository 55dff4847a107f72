"""Labelled data: names are read, or the value is refused. `read` decides which, for every call."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ._labels import (
    UNLABELLED,
    Labelled,
    Labels,
    as_list,
    calls_for,
    coordinates,
    is_numbering,
    labels_of,
)
from ._masks import refuse_masked

# What an index is called once it has been written to a file, or been made a column.
_INDEX_NAME = re.compile(r"|Unnamed: 0(\.\d+)?|index|level_\d+|__index_level_\d+__")


class Axis(Protocol):
    """What one axis of an argument means."""

    @property
    def title(self) -> str:
        """What a user would call the axis itself, as an xarray dimension."""

    def arranged(
        self, name: str, value: Any, labels: Labels, entries: NDArray[Any]
    ) -> NDArray[Any]:
        """The `entries` of `value` in the order that their `labels` along axis 0 call for."""


def read(name: str, value: Any, *axes: Axis) -> Any:
    """`value` without its labels, once its last axes are in the order that `axes` mean.

    Any axes before those hold separate items, whose results come in the same order.
    """
    if type(value) in (list, tuple) and holds_labels(value):
        return [read(name, item, *axes) for item in value]
    if (found := labels_of(value)) is None:
        return value
    if found.are_keys:
        if not (axes and isinstance(axes[-1], Parts)):
            if not isinstance(value, tuple):
                kind = type(value).__name__
                raise TypeError(f"{name}: found {kind}, whose names mean nothing here")
            if any(map(np.ndim, value)):
                # Fields that name no parts are items, which lie along the first axis.
                return read(name, tuple(value), *axes)
        entries, labels = _stacked(name, value, found, axes)
    else:
        entries, labels = _entries(value), list(found.labels)
        _refuse_index_column(name, value, labels, STATES in axes)
    axes = axes[max(0, len(axes) - entries.ndim) :]
    _refuse_transposed(name, found, axes)
    for place, axis in enumerate(axes, entries.ndim - len(axes)):
        if labels[place] is not None:
            if isinstance(axis, Parts) and hasattr(value, "coords") and not found.are_keys:
                _refuse_second_coordinate(name, value, place, labels[place], axis)
            arranged = axis.arranged(name, value, labels[place], np.moveaxis(entries, place, 0))
            entries = np.moveaxis(arranged, 0, place)
    return entries.tolist() if entries.dtype == object and entries.ndim == 1 else entries


def holds_labels(values: Sequence[Any]) -> bool:
    """Whether anything in these nested lists has labels."""
    if set(map(type, values)) <= UNLABELLED:
        return False
    samples = {type(item): item for item in values}
    if any(labels_of(item) is not None for item in samples.values()):
        return True
    is_nested = list in samples or tuple in samples
    return is_nested and holds_labels(
        [inner for item in values if type(item) in (list, tuple) for inner in item]
    )


def _entries(value: Any) -> NDArray[Any]:
    entries = np.asarray(value)
    # pandas gives the numbers of several nullable columns as objects.
    if entries.dtype == object and set(map(type, entries.flat)) <= {int, float}:
        return np.array(entries.tolist()).reshape(entries.shape)
    return entries


def _by_key(value: Any, found: Labelled) -> list[Any]:
    keys = as_list(found.labels[0])
    return [value[key] if isinstance(value, Mapping) else getattr(value, key) for key in keys]


def _stacked(
    name: str, value: Any, found: Labelled, axes: Sequence[Axis]
) -> tuple[NDArray[Any], list[Labels | None]]:
    """The entries of a dict or a named tuple along a last axis, and the labels of every axis."""
    entries = _by_key(value, found)
    refuse_masked(name, entries)
    if not any(map(np.ndim, entries)):
        return np.fromiter(entries, object, len(entries)), [found.labels[0]]
    if len(axes) == 1:
        check_paired({f"{name}[{key!r}]": (entry, 0) for key, entry in keyed(name, value).items()})
    columns = np.broadcast_arrays(*(read(name, entry, *axes[:-1]) for entry in entries))
    return np.stack(columns, -1), [*[None] * columns[0].ndim, found.labels[0]]


def _refuse_index_column(name: str, value: Any, labels: list[Any], are_states: bool) -> None:
    if len(labels) != 2 or labels[1] is None:
        return
    for column in as_list(labels[1]):
        is_index = isinstance(column, str) and _INDEX_NAME.fullmatch(column)
        if is_index or (are_states and column == "state"):
            calls = calls_for(value)
            call = (calls.use_as_index if are_states else calls.drop_column).format(column)
            if column == "Unnamed: 0" and hasattr(value, "iloc"):
                call = f"pandas.read_csv(file, index_col=0), or {name}{call}"
            else:
                call = name + call
            raise ValueError(f"{name}: the column {column!r} is an index; pass {call}")


def _refuse_transposed(name: str, found: Labelled, axes: Sequence[Axis]) -> None:
    titles = [axis.title for axis in axes]
    first = len(found.labels) - len(axes)
    for place, given in enumerate(found.axis_names):
        title = str(given).lower().removesuffix("s")
        if title in titles and place != first + titles.index(title):
            raise ValueError(
                f"{name}: found the axes {tuple(found.axis_names)}; "
                f"transpose it, so that they end with {', '.join(titles)}"
            )
    if axes and isinstance(last := axes[-1], Parts) and len(axes) == 1:
        for labels in found.labels[:-1]:
            if labels is not None and last.are_named_by(labels):
                raise ValueError(
                    f"{name}: found {as_list(labels)} along an earlier axis; "
                    "transpose it, so that they are along the last"
                )


def _refuse_second_coordinate(
    name: str, array: Any, place: int, labels: Labels, axis: "Parts"
) -> None:
    if axis.are_named_by(labels):
        return
    dim = array.dims[place]
    for coordinate, others in coordinates(array, dim).items():
        if axis.are_named_by(others):
            raise ValueError(
                f"{name}: the names are in the coordinate {coordinate!r}, which is not the index; "
                f"pass {name}.swap_dims({ {dim: coordinate} })"
            )


@dataclass(frozen=True)
class Parts:
    """An axis with a place for each of a few parts, such as the moves or a vector's x, y and z."""

    title: str
    count: int
    # The place of each label, or None for one that names no part.
    places: Callable[[list[Any]], list[int | None]]
    expected: str
    # What stands for a part that is left out, if one may be.
    missing: int | None = None

    def are_named_by(self, labels: Labels) -> bool:
        if len(labels) != self.count or is_numbering(keys := as_list(labels)):
            return False
        return set(self.places(keys)) == set(range(self.count))

    def arranged(
        self, name: str, value: Any, labels: Labels, entries: NDArray[Any]
    ) -> NDArray[Any]:
        keys = as_list(labels)
        places = self.places(keys)
        is_dict = isinstance(value, Mapping)
        if not is_dict and is_numbering(keys) and set(places) != set(range(self.count)):
            return entries
        for at, (key, place) in enumerate(zip(keys, places, strict=True)):
            if place is None or place in places[:at]:
                fault = f"the key {key!r}" + ("" if place is None else " for one part twice")
                raise ValueError(f"{name}: found {fault}, expected {self.expected}")
        if len(places) == self.count:
            return entries[np.argsort(np.array(places))]
        if self.missing is None:
            raise ValueError(f"{name}: found only the keys {keys}, expected {self.expected}")
        kind = np.result_type(entries, np.int8) if entries.dtype.kind in "bu" else entries.dtype
        whole = np.full((self.count, *entries.shape[1:]), self.missing, kind)
        whole[np.array(places, int)] = entries
        return whole


def _letters(title: str, letters: str) -> Parts:
    """Parts that are named by a letter, in either case, within words that are otherwise alike."""

    def places(keys: list[Any]) -> list[int | None]:
        words = [str(key).strip().lower() for key in keys]
        before = _shared_start(words)
        after = _shared_start([word[::-1] for word in words])
        cores = (word[before : len(word) - after] for word in words)
        return [letters.index(core) if core in list(letters) else None for core in cores]

    expected = f"{', '.join(letters)} once each: select or rename them, or pass a NumPy array"
    return Parts(title, len(letters), places, expected)


def _shared_start(words: list[str]) -> int:
    """How many letters all the words begin with alike."""
    letters = zip(*words, strict=False)
    return len(list(takewhile(lambda alike: len(set(alike)) == 1, letters)))


def _cell_places(keys: list[Any]) -> list[int | None]:
    return [{"row": 0, "column": 1, "col": 1}.get(str(key).lower()) for key in keys]


@dataclass(frozen=True)
class _States:
    """An axis with a place for each state of an automaton."""

    title: str = "state"

    def arranged(
        self, name: str, value: Any, labels: Labels, entries: NDArray[Any]
    ) -> NDArray[Any]:
        numbers = np.asarray(labels)
        order = numbers.argsort(kind="stable") if numbers.dtype.kind in "iu" else None
        if order is None or not np.array_equal(numbers[order], np.arange(len(entries))):
            raise ValueError(f"{name}: expected the state numbers as the index, each once")
        return entries[order]


@dataclass(frozen=True)
class Along:
    """An axis whose entries are read in the order in which they stand."""

    title: str

    def arranged(
        self, name: str, value: Any, labels: Labels, entries: NDArray[Any]
    ) -> NDArray[Any]:
        return entries


QUATERNION = _letters("quaternion", "xyzw")
VECTOR = _letters("vector", "xyz")
MATRIX = _letters("row", "xyz"), _letters("column", "xyz")
CELL = Parts("cell", 2, _cell_places, "row and column, and no others")
STATES = _States()
VOLUME = Along("x"), Along("y"), Along("z")


def keyed(name: str, value: Any) -> dict[Any, Any]:
    """The entries of one labelled axis by their labels, or nothing if those are made up."""
    found = labels_of(value)
    if found is None or len(found.labels) != 1 or found.labels[0] is None:
        return {}
    keys = as_list(found.labels[0])
    if not found.are_keys and is_numbering(keys):
        return {}
    if len(set(keys)) < len(keys):
        raise ValueError(f"{name}: the index has a label twice")
    entries = _by_key(value, found) if found.are_keys else np.asarray(value).tolist()
    return dict(zip(keys, entries, strict=True))


def check_paired(given: Mapping[str, tuple[Any, int]]) -> None:
    """Items of these arguments are paired by their place, so labels must not pair them otherwise.

    Each argument, or its `Labelled`, comes with the number of last axes that make up one item.
    """
    axes: dict[int, tuple[str, object, Labels | None]] = {}
    for name, (value, item_axes) in given.items():
        if type(value) in UNLABELLED:
            continue
        found = value if isinstance(value, Labelled) else labels_of(value)
        if found is None or isinstance(value, Mapping):
            continue
        count = len(found.labels) - item_axes
        for place, labels in enumerate(found.labels[: max(count, 0)]):
            title = found.axis_names[place] if found.axis_names else None
            other, other_title, others = axes.setdefault(place - count, (name, title, labels))
            are_both_named = title is not None and other_title is not None
            are_both_labelled = labels is not None and others is not None
            if others is not labels and are_both_labelled and not _are_equal(labels, others):
                fault = "labels"
            elif are_both_named and title != other_title and not are_both_labelled:
                fault = "names of axes"
            else:
                continue
            raise ValueError(
                f"{other} and {name} differ in their {fault}; "
                "align them, or pass NumPy arrays to pair the items by place"
            )


def _are_equal(labels: Labels, others: Labels) -> bool:
    return np.array_equal(np.asarray(labels), np.asarray(others))
