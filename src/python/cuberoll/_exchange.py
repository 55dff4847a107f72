"""The exchange game: a die that trades numbers with a board."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _grids, _moves, _names, _native, _options
from ._moves import Moves, Streams
from ._options import FACES, Pair


@dataclass(frozen=True, eq=False)
class Exchange:
    """An exchange game: the top after each move that was not blocked, and how it ended."""

    tops: NDArray[np.int64]
    position: tuple[int, int]
    faces: dict[str, int]
    board: NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class ExchangeEnds:
    """How each of many exchange games ended: a row of `position`, and an item of each face.

    If they were asked for, game `i` has the tops `tops[offsets[i]:offsets[i + 1]]`.
    """

    position: NDArray[np.int64]
    faces: dict[str, NDArray[np.int64]]
    tops: NDArray[np.int64] | None = None
    offsets: NDArray[np.int64] | None = None


@overload
def exchange(
    board: ArrayLike, start: Pair, moves: str | Sequence[str], *, tops: bool = False
) -> Exchange: ...
@overload
def exchange(
    board: ArrayLike, start: Pair | ArrayLike, moves: Streams, *, tops: bool = False
) -> ExchangeEnds: ...
@overload
def exchange(
    board: ArrayLike, start: Pair | ArrayLike, moves: Moves, *, tops: bool = False
) -> Any: ...
def exchange(
    board: ArrayLike, start: Any, moves: Moves | Streams, *, tops: bool = False
) -> Exchange | ExchangeEnds:
    """Rolls a die of zeros over a board, and exchanges numbers with the cells that it lands on.

    `Streams` or a 2-D array of moves are many games, each on a fresh board, and give
    `ExchangeEnds`. `board` may then be 3-D and `start` may be 2-D, with an item for each game.
    `tops=True` keeps their tops, which a single game always has.

    >>> exchange([[0, 2, 3, 4]], (0, 0), "EEE").tops.tolist()
    [0, 0, 2]
    >>> exchange([[[0, 5]], [[0, 7]]], (0, 0), Streams(["E", "EE"])).faces["bottom"].tolist()
    [5, 7]
    """
    (games, _, are_many), with_tops = _moves.games(moves), _options.flag("tops", tops)
    if are_many:
        paired = {"board": (board, 2), "start": (start, 1), "moves": _moves.labels_of_games(moves)}
        _names.check_paired(paired)
        cells = _convert.array("board", _grids.read("board", board))
        return _play_many(cells, _names.read("start", start, _names.CELL), games, with_tops)
    given = _convert.single_board(board, start)
    shown, position, faces, cells = _native.exchange(given, games.codes)
    after = cells.reshape(given.height, given.width)
    return Exchange(shown.astype(np.int64), position, dict(zip(FACES, faces, strict=True)), after)


def _play_many(
    cells: NDArray[Any], start: Any, games: _moves.Games, with_tops: bool
) -> ExchangeEnds:
    if cells.ndim not in (2, 3) or cells.shape[:-2] not in ((), (games.number,)):
        raise ValueError(
            f"board: found the shape {cells.shape}, expected rows and columns, "
            f"or a board for each of {games.number} games"
        )
    if start is None:
        raise ValueError("`board` needs `start`")
    if cells.ndim == 3 and games.number and cells.strides[0] == 0:
        cells = cells[0]
    starts = None
    if not isinstance(start, str) and np.ndim(start) > 1:
        start, starts = None, _checked_starts(start, games.number, cells.shape[-2:])
    board = _convert.board(cells, _options.pair("start", start))
    block = np.empty((2 + len(FACES), games.number), np.int64)
    kept = _native.exchange_ends(board, starts, games, with_tops, block.reshape(-1))
    position, faces = block[:2].reshape(-1, 2), dict(zip(FACES, block[2:], strict=True))
    if kept is None:
        return ExchangeEnds(position, faces)
    return ExchangeEnds(position, faces, kept[0].astype(np.int64), kept[1])


def _checked_starts(start: ArrayLike, games: int, size: tuple[int, ...]) -> NDArray[np.int64]:
    expected = f"a cell of a board of {size[0]} rows and {size[1]} columns"
    starts = _convert.integers("start", start, range(2**63), expected)
    if starts.shape != (games, 2):
        raise ValueError(f"start: found the shape {starts.shape}, expected (2,) or {(games, 2)}")
    is_off = starts >= size
    if is_off.any():
        game = int(is_off.argmax()) // 2
        raise ValueError(f"start[{game}]: found {starts[game].tolist()}, expected {expected}")
    return _convert.flat(starts, np.int64)
