"""Given moves, for one die or for many."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native, _options
from ._convert import Bytes, Moves
from ._orientations import Rotation, Symmetry, net_of


@overload
def net_rotation(moves: str | Sequence[str]) -> Rotation: ...
@overload
def net_rotation(moves: Moves) -> Any: ...
def net_rotation(moves: Moves) -> Rotation | Bytes:
    """The rotation that the moves add up to. For a 2-D array, an index for each row.

    >>> net_rotation("EEEEE")
    Rotation(13)
    >>> net_rotation(np.array([[0, 1], [0, 0]])).tolist()
    [0, 20]
    """
    codes = _convert.streams(moves)
    if codes.ndim < 2:
        return net_of(codes)
    nets = np.empty(len(codes), np.uint8)
    _native.net_rotations(codes.reshape(-1), codes.shape[1], nets)
    return nets


def trace(moves: Moves) -> Bytes:
    """The orientation after every roll, in the shape of `moves`.

    >>> trace("EW").tolist()
    [13, 0]
    """
    codes = _convert.streams(moves)
    out = np.empty(codes.shape, np.uint8)
    _native.trace(codes.reshape(-1), codes.shape[-1] if codes.ndim else 1, out.reshape(-1))
    return out


def roll_each(orientations: ArrayLike, moves: Moves, out: Bytes | None = None) -> Bytes:
    """Every die after a roll of its own, or after one for all. `out` may be `orientations`.

    >>> roll_each([0, 13], "EW").tolist()
    [13, 0]
    """
    dice = _convert.orientations(orientations)
    codes = _convert.one_move_each(moves, dice.shape)
    if out is not None:
        _convert.output(out, dice.shape, dice.dtype)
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
    orientations: ArrayLike | Rotation, face: str = "top", die: _options.Die | None = None
) -> NDArray[Any]:
    """The label at `face` of each orientation: integers if all labels are, and else strings.

    >>> labels([0, 13], die="a,b,c,d,e,f").tolist()
    ['a', 'd']
    """
    given = orientations.index if isinstance(orientations, Symmetry) else orientations
    shown = _convert.label_array(_native.labels(face, _options.die(die)))
    return shown.take(_convert.orientations(given))
