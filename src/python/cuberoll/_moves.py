"""Moves, of one game or of many, as arrays of their codes."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _labels, _native, _options
from ._convert import Bytes

Moves: TypeAlias = str | Sequence[str] | NDArray[Any] | np.integer[Any]

_CODES = "arrays count from 0: 0 east, 1 west, 2 north, 3 south"
_PLAIN_NUMBERS = (
    "plain numbers could mean two things. In text they count from 1, as in the program's files: "
    f'pass "1 3". NumPy {_CODES}: pass numpy.array([0, 2])'
)
_SEVERAL = "for a stream each, pass `cuberoll.Streams(moves)`"


class Streams:
    """The moves of many games, of any lengths.

    Each item of `moves` is the moves of one game, and they may be a pandas or Arrow column of
    strings. With `offsets`, `moves` is those of all games, and game `i` has
    `moves[offsets[i]:offsets[i + 1]]`.

    >>> Streams(["NE", "", "SWW"]).offsets.tolist()
    [0, 2, 2, 5]
    >>> len(Streams(np.array([2, 0, 3, 1, 1]), offsets=[0, 2, 2, 5]))
    3
    """

    def __init__(self, moves: Iterable[Moves] | Moves, *, offsets: ArrayLike | None = None) -> None:
        self._labelled = None
        if offsets is None:
            self._codes, self._offsets = _end_to_end(moves)
            if (found := _labels.labels_of(moves)) is not None:
                self._labelled = _labels.Labelled(found.labels[:1], found.axis_names[:1])
        else:
            self._codes = one_stream(moves).copy()
            self._offsets = _checked_offsets(offsets, len(self._codes))

    @property
    def offsets(self) -> NDArray[np.int64]:
        """Where each stream begins among all moves, and then their number. It is read-only."""
        view = self._offsets.view()
        view.flags.writeable = False
        return view

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __repr__(self) -> str:
        return f"<Streams games={len(self)} moves={len(self._codes)}>"


def _end_to_end(streams: Any) -> tuple[Bytes, NDArray[np.int64]]:
    expected = "a list with the moves of each game, or all moves and `offsets`"
    if isinstance(streams, str):
        raise _options.wrong_type("moves", streams, expected)
    _refuse_named_columns("moves", streams)
    _refuse_moves_as_name("moves", streams)
    if (column := _arrow_column(streams)) is not None:
        if not column.null_count and str(column.type) in ("string", "large_string") and len(column):
            return _read_column(column)
        streams = column.to_pylist()
    elif _is_column(streams):
        _refuse_column_of_numbers("moves", streams)
        if np.ndim(streams) == 1:
            # Arrow and polars would give a list of numbers as an array, whose moves count from 0.
            as_list = getattr(streams, "to_pylist", None) or getattr(streams, "to_list", None)
            streams = as_list() if as_list else streams
    given = _options.items("moves", streams, expected)
    if all(issubclass(kind, str) for kind in set(map(type, given))):
        return _native.read_streams(given)
    if isinstance(given[0], np.integer):
        raise _options.wrong_type("moves", streams, expected)
    kinds = {(item.ndim, item.dtype.kind) if type(item) is np.ndarray else None for item in given}
    if kinds in ({(1, "i")}, {(1, "u")}):
        # One check of all is much quicker than one of each, which is left to place an error.
        joined = np.concatenate(given)
        if np.all((joined >= 0) & (joined < 4)):
            return joined.astype(np.uint8, copy=False), _offsets_of(given)
    parts = [one_stream(item, f"moves[{place}]") for place, item in enumerate(given)]
    return np.concatenate(parts), _offsets_of(parts)


def _arrow_column(given: Any) -> Any:
    """An Arrow array, also from behind a pandas column, unless it holds numbers. Otherwise None."""
    if getattr(getattr(given, "dtype", None), "storage", None) == "pyarrow":
        given = getattr(given, "array", given).__arrow_array__()
    is_text = hasattr(given, "to_pylist") and "string" in str(getattr(given, "type", ""))
    return given if is_text else None


def _read_column(column: Any) -> tuple[Bytes, NDArray[np.int64]]:
    column = column.cast("large_string")
    if hasattr(column, "chunks"):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    _, ends, text = column.buffers()
    offsets = np.frombuffer(ends, np.int64, len(column) + 1, 8 * column.offset)
    letters = np.frombuffer(text or b"", np.uint8)[offsets[0] : offsets[-1]]
    return _native.read_column(letters, offsets - offsets[0])


def _offsets_of(streams: list[Any]) -> NDArray[np.int64]:
    return np.cumsum([0, *map(len, streams)], dtype=np.int64)


def _checked_offsets(offsets: ArrayLike, total: int) -> NDArray[np.int64]:
    expected = f"offsets from 0 to {total}, the number of moves, that never fall"
    checked = np.array(_convert.integers("offsets", offsets, range(total + 1), expected), np.int64)
    if checked.ndim != 1 or checked.size == 0:
        raise ValueError(f"offsets: found the shape {checked.shape}, expected a row of {expected}")
    is_wrong = np.concatenate([checked[:1] != 0, checked[1:] < checked[:-1]])
    is_wrong[-1] |= checked[-1] != total
    if is_wrong.any():
        first = is_wrong.argmax()
        raise ValueError(f"offsets[{first}]: found {checked[first]}, expected {expected}")
    return checked


def _strings(given: object) -> Sequence[str] | None:
    """The items of a list, a tuple or a 1-D array of strings."""
    if isinstance(given, np.ndarray) and given.ndim == 1 and given.dtype.kind in "UOT":
        given = given.tolist()
    if isinstance(given, list | tuple) and all(isinstance(item, str) for item in given):
        return given
    return None


def _holds_several(item: str) -> bool:
    try:
        return len(_native.read_moves(item)) > 1
    except ValueError:
        return False


def _as_given(given: object, name: str) -> str | Sequence[str] | NDArray[Any]:
    if isinstance(given, str):
        return given
    if isinstance(given, Streams):
        raise _options.wrong_type(name, given, "the moves of one game")
    if hasattr(given, "__array__") or hasattr(given, "__array_interface__"):
        _refuse_column_of_numbers(name, given)
        _refuse_named_columns(name, given)
        _refuse_moves_as_name(name, given)
        given = _convert.array(name, given)
    if (strings := _strings(given)) is not None:
        return strings
    if _holds_streams(given):
        raise TypeError(f"{name}: found a list of streams; {_SEVERAL}")
    if isinstance(given, np.ndarray):
        return given
    if isinstance(given, list | tuple | range | int):
        raise TypeError(f"{name}: {_PLAIN_NUMBERS}")
    raise _options.wrong_type(name, given, "text, a list of strings or an integer array")


def _is_column(given: object) -> bool:
    """Whether it is a column or a table of pandas, polars, Arrow or xarray."""
    return hasattr(given, "to_numpy") or hasattr(given, "column_names")


def _refuse_column_of_numbers(name: str, given: object) -> None:
    """A column may come from a file, in which moves count from 1."""
    if _is_column(given):
        entries = np.asarray(given)
        kinds = set(map(type, entries.flat)) if entries.dtype == object else {entries.dtype.type}
        if any(issubclass(kind, int | np.integer) for kind in kinds):
            raise TypeError(f"{name}: {_PLAIN_NUMBERS}")


def _refuse_named_columns(name: str, given: object) -> None:
    """A row of a table is a game, but a column with a name need not hold moves."""
    found = _labels.labels_of(given)
    if found is not None and len(found.labels) == 2 and found.labels[1] is not None:
        names = _labels.as_list(found.labels[1])
        if all(isinstance(label, str) for label in names) and not _labels.is_numbering(names):
            raise TypeError(
                f"{name}: found the columns {names}; pass the one that holds the moves, "
                "or a NumPy array with a row for each game"
            )


def _refuse_moves_as_name(name: str, given: Any) -> None:
    """A file without a header loses its first line to the name of the column."""
    if (title := _labels.column_name(given)) is None:
        return
    try:
        _native.read_moves(" ".join([title, *map(str, np.asarray(given[:1]))]))
    except ValueError:
        return
    raise ValueError(
        f"{name}: the column's name {title!r} is moves, like its entries; read the file with "
        f"{_labels.calls_for(given).read_without_header}, or rename the column"
    )


def labels_of_games(given: object) -> tuple[object, int]:
    """The moves of many games, as `_names.check_paired` takes an argument."""
    return (given._labelled, 0) if isinstance(given, Streams) else (given, 1)


def _holds_streams(given: object) -> bool:
    if isinstance(given, np.ndarray) and given.dtype == object:
        given = given.ravel().tolist()
    return isinstance(given, list | tuple) and any(
        isinstance(item, list | tuple | np.ndarray) for item in given
    )


def codes(given: object, name: str = "moves") -> Bytes:
    """Text and lists of strings give one axis, and an array keeps its shape."""
    if _native.are_ready_codes(given, 4):
        return given
    moves = _as_given(given, name)
    if isinstance(moves, np.ndarray):
        numbers = _convert.integers(name, moves, range(4), f"0 to 3, as {_CODES}")
        return np.asarray(numbers, np.uint8, order="C")
    if isinstance(moves, str):
        return _native.read_moves(moves)
    joined = _native.read_moves(" ".join(moves))
    if any(map(_holds_several, set(moves))):
        raise ValueError(f"{name}: an item holds several moves; {_SEVERAL}, or join them for one")
    return joined


def one_stream(given: object, name: str = "moves") -> Bytes:
    moves = codes(given, name)
    if moves.ndim > 1:
        raise ValueError(f"{name}: found {moves.ndim} axes, expected one")
    return moves.reshape(-1)


def _places(given: object, width: int, name: str = "moves") -> Bytes:
    """Moves other than the four rolls, which are their places in an automaton's list of `width`."""
    if isinstance(given, str | Streams) or (_strings(given) and np.size(given)):  # type: ignore[arg-type]
        raise TypeError(
            f"{name}: text and `Streams` are for the four rolls; pass the moves' numbers"
        )
    _refuse_named_columns(name, given)
    numbers = _convert.integers(name, given, range(width), f"a move's number below {width}")
    return np.asarray(numbers, np.uint8, order="C")


def one_each(given: object, shape: tuple[int, ...], width: int | None = None) -> Bytes:
    """A flat array with a move for each item of `shape`, or with one for all."""
    moves = _as_given(given, "moves") if width is None else _places(given, width)
    if isinstance(moves, list | tuple) and (len(moves),) == shape and len(moves) > 1:
        for item in dict.fromkeys(moves):
            if len(_native.read_moves(item)) != 1:
                place = moves.index(item)
                raise ValueError(f"moves[{place}]: found {item!r}, expected exactly one move")
    found = codes(moves) if width is None else np.asarray(moves)
    if found.shape not in (shape, (), (1,)):
        raise ValueError(
            f"moves: found the shape {found.shape}, expected {shape} or one move for all"
        )
    return found.reshape(-1)


class Games(NamedTuple):
    """The flat moves of some games, their number, and their offsets unless all are equally long."""

    codes: Bytes
    number: int
    offsets: NDArray[np.int64] | None


def games(given: object, width: int | None = None) -> tuple[Games, tuple[int, ...], bool]:
    """The games, the shape of their moves, and whether they were given as many."""
    if isinstance(given, Streams) and width is None:
        return Games(given._codes, len(given), given._offsets), given._codes.shape, True
    if width is not None and isinstance(given, list | tuple) and _holds_streams(given):
        parts = [_places(game, width, f"moves[{place}]") for place, game in enumerate(given)]
        if any(part.ndim != 1 for part in parts):
            raise ValueError("moves: expected a row of numbers for each game")
        joined = np.concatenate(parts)
        return Games(joined, len(parts), _offsets_of(parts)), joined.shape, True
    moves = codes(given) if width is None else _places(given, width)
    if moves.ndim > 2:
        raise ValueError(f"moves: found {moves.ndim} axes, expected one, or a row for each game")
    are_many = moves.ndim == 2
    return Games(moves.reshape(-1), len(moves) if are_many else 1, None), moves.shape, are_many
