"""The three games on a board."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native, _options
from ._options import Conditions, Die, Grid, Pair

_FACES = ("top", "south", "east", "west", "north", "bottom")
# So many moves take a fraction of a second, after which Ctrl-C is heard.
_MOVES_A_CALL = 1 << 25


@dataclass(frozen=True, eq=False)
class Exchange:
    """An exchange game: the top after each move that was not blocked, and how it ended."""

    tops: NDArray[np.int64]
    position: tuple[int, int]
    faces: dict[str, int]
    board: NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class ExchangeEnds:
    """How each of many exchange games ended: a row of `position`, and an item of each face."""

    position: NDArray[np.int64]
    faces: dict[str, NDArray[np.int64]]


@dataclass(frozen=True)
class Paint:
    """The moves along a drawing, and the label left on each cell, or None."""

    moves: str
    grid: list[list[str | None]]
    _question: SimpleNamespace = field(repr=False, compare=False)

    def _repr_svg_(self) -> str | None:
        return _native.paint(self._question, True) or None


@dataclass(frozen=True)
class Route:
    """A cheapest route. `routes` counts them, if that was asked for and they are under 2**64."""

    moves: str
    cost: int
    cells: list[tuple[int, int]] = field(repr=False)
    routes: int | None
    _question: SimpleNamespace = field(repr=False, compare=False)

    def _repr_svg_(self) -> str | None:
        return _native.route(self._question, True) or None


@overload
def exchange(board: ArrayLike, start: Pair, moves: str | Sequence[str]) -> Exchange: ...
@overload
def exchange(board: ArrayLike, start: Pair, moves: _convert.Moves) -> Any: ...
def exchange(board: ArrayLike, start: Pair, moves: _convert.Moves) -> Exchange | ExchangeEnds:
    """Rolls a die of zeros over a board, and exchanges numbers with the cells that it lands on.

    A 2-D array of moves is a game for each row, each on a fresh board, and gives `ExchangeEnds`.

    >>> exchange([[0, 2, 3, 4]], (0, 0), "EEE").tops.tolist()
    [0, 0, 2]
    """
    given, codes = _convert.board(board, start), _convert.streams(moves)
    if codes.ndim < 2:
        tops, (row, column, *faces), cells = _native.exchange(given, codes.reshape(-1))
        after = cells.astype(np.int64).reshape(-1, given[1])
        return Exchange(
            tops.astype(np.int64), (row, column), dict(zip(_FACES, faces, strict=True)), after
        )
    calls = min(len(codes), codes.size // _MOVES_A_CALL + 1) or 1
    parts = [
        _native.exchange_ends(given, part.reshape(-1), len(part))
        for part in np.array_split(codes, calls)
    ]
    ends = np.concatenate(parts).reshape(-1, 2 + len(_FACES))
    return ExchangeEnds(ends[:, :2].copy(), dict(zip(_FACES, ends[:, 2:].T.copy(), strict=True)))


def paint(grid: Grid, die: Die | None = None, *, budget: int | None = None) -> Paint:
    """Rolls a die along the only path from `S` through every `#` to `E`, printing as it goes.

    >>> paint(["S#", "E#"]).moves
    'ESW'
    """
    question = SimpleNamespace(
        grid=_options.grid("grid", grid),
        die=_options.die(die),
        budget=None if budget is None else _options.count("budget", budget),
    )
    answer = json.loads(_native.paint(question, False))
    return Paint(answer["moves"], answer["grid"], question)


def route(
    grid: Grid,
    goal: Conditions | None = None,
    *,
    die: Die | None = None,
    start: Pair | None = None,
    end: Pair | None = None,
    never: Conditions | None = None,
    cells: str | None = None,
    cost: str | None = None,
    count_start: bool = False,
    only: str | Sequence[str] | None = None,
    count: bool = False,
) -> Route | None:
    """The cheapest route through a maze, or None. The options are those of the `route` command.

    >>> route(["S.G", "..."], goal="top=1", count=True)
    Route(moves='SEEN', cost=4, routes=1)
    """
    question = SimpleNamespace(
        grid=_options.grid("grid", grid),
        die=_options.die(die),
        places=_options.places(start, end, cells),
        goal=_options.conditions("goal", goal),
        never=_options.conditions("never", never),
        cost=_options.text("cost", cost),
        count_start=_options.flag("count_start", count_start),
        only=None if only is None else _options.conditions("only", only) or "",
        count=_options.flag("count", count),
    )
    answer = json.loads(_native.route(question, False))
    if answer["moves"] is None:
        return None
    visited = [(row, column) for row, column in answer["cells"]]
    return Route(answer["moves"], answer["cost"], visited, answer.get("routes"), question)
