"""Given moves, for one die or for many."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _convert, _moves, _names, _native, _options
from ._convert import ROTATION_COUNT, Bytes, Orientations
from ._masks import refuse_masked
from ._moves import Moves, Streams
from ._orientations import ROTATIONS, Rotation


@overload
def net_rotation(moves: str | Sequence[str]) -> Rotation: ...
@overload
def net_rotation(moves: Streams) -> Bytes: ...
@overload
def net_rotation(moves: Moves) -> Any: ...
def net_rotation(moves: Moves | Streams) -> Rotation | Bytes:
    """The rotation that the moves add up to. For `Streams` or a 2-D array, an index for each game.

    >>> net_rotation("EEEEE")
    Rotation(13)
    >>> net_rotation(np.array([[0, 1], [0, 0]])).tolist()
    [0, 20]
    """
    games, _, are_many = _moves.games(moves)
    nets = np.empty(games.number, np.uint8)
    _native.net_rotations(games, nets)
    return nets if are_many else ROTATIONS[int(nets[0])]


def trace(moves: Moves | Streams) -> Bytes:
    """The orientation after every roll, in the shape of `moves`. For `Streams` it is flat.

    >>> trace("EW").tolist()
    [13, 0]
    """
    games, shape, _ = _moves.games(moves)
    out = np.empty(shape, np.uint8)
    if out.size:
        _native.trace(games, out.reshape(-1))
    return out


def roll_each(orientations: Orientations, moves: Moves, out: Bytes | None = None) -> Bytes:
    """Every die after a roll of its own, or after one for all. `out` may be `orientations`.

    >>> roll_each([0, 13], "EW").tolist()
    [13, 0]
    """
    dice = _convert.frameless("orientations", orientations, ROTATION_COUNT)
    _names.check_paired({"orientations": (orientations, 0), "moves": (moves, 0)})
    codes = _moves.one_each(moves, dice.shape)
    if out is not None:
        _convert.output(out, dice.shape, dice.dtype)
        refuse_masked("out", out)
        if out is dice and not np.may_share_memory(out, codes):
            _native.roll_each(None, codes, out.reshape(-1))
            return out
    is_direct = (
        out is not None
        and out.flags.c_contiguous
        and not any(np.may_share_memory(out, given) for given in (dice, codes))
    )
    target = np.asarray(out) if is_direct else np.empty(dice.shape, np.uint8)
    _native.roll_each(dice.reshape(-1), codes, target.reshape(-1))
    if out is None:
        return target
    if not is_direct:
        out[...] = target
    return out


def labels(
    orientations: Orientations, face: str = "top", die: _options.Die | None = None
) -> NDArray[Any]:
    """The label at `face` of each orientation: integers if all labels are, and else strings.

    >>> labels([0, 13], die="a,b,c,d,e,f").tolist()
    ['a', 'd']
    """
    shown = _convert.label_array(
        _native.labels(_options.text("face", face), _options.checked(die=die))
    )
    return shown.take(_convert.orientations("orientations", orientations, ROTATION_COUNT)[0])
