"""What simulations give. Their JSON and their pictures are made when they are asked for."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native, _options

_Quantity = Literal["played", "length", "score"]


def _described(result: object, headline: str, summary: dict[str, float]) -> str:
    names = ("finished", "length", "score")
    shown = (f" {name}={summary[name]:.6g}" for name in names if name in summary)
    return f"<{type(result).__name__} ({headline}){''.join(shown)}>"


def _picture_of(result: _native.Sample | _native.Probabilities) -> str | ValueError:
    try:
        return result.svg()
    except ValueError as too_large:
        return too_large


class Sample:
    """The counts of a run of random games, or of a shard of one. A notebook shows its picture."""

    def __init__(self, counts: _native.Sample, is_whole: bool) -> None:
        self._counts, self._is_whole = counts, is_whole

    def to_json(self) -> str:
        """The program's JSON for the same run. That of a shard can be stored and merged."""
        return self._counts.json()

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `to_json`, parsed."""
        result: dict[str, Any] = json.loads(self._counts.json_without_grids())
        # Those of a large maze would take longer to write and parse than its games to play.
        if "cells" in result:
            result["cells"] = self._counts.cells()
        if (visits := self._counts.visits()) is not None:
            result["visits"] = visits.tolist()
        return result

    def summary(self) -> dict[str, float]:
        """One row of a sweep, with each figure that applies. One that has no value is nan.

        They are the share that is `finished`, the means of `played`, `length` and `score`, and the
        share of each top, as `top_6`. A name such as `score_se` is a standard error. It is nan if
        all games gave one value, unless the rules allow no other. From `finished_low` to
        `finished_high` is Wilson's 95% interval, which has a width even if no game finished.
        """
        return dict(self._counts.summary())

    @cached_property
    def visits(self) -> NDArray[np.int64] | None:
        """With `visits=True`, the steps of all games that ended on each cell, or in each state."""
        return self._counts.visits()

    @cached_property
    def series(self) -> dict[str, NDArray[Any]] | None:
        """With `every=N`, columns that say how the games stood after every N steps.

        `finished` and the tops, as `top_6`, count games. `score` and `squared_distance` are means.
        """
        columns = self._counts.series()
        return None if columns is None else dict(columns)

    @overload
    def quantile(self, what: _Quantity, shares: float) -> int: ...
    @overload
    def quantile(self, what: _Quantity, shares: ArrayLike) -> int | NDArray[np.int64]: ...
    def quantile(self, what: _Quantity, shares: ArrayLike) -> int | NDArray[np.int64]:
        """The least value that at least a share of the games does not exceed, for each of `shares`.

        If the values span 4,096 or more, it is the lower edge of that value's bin. The "length" is
        known only if every game finished.

        >>> import cuberoll as cr
        >>> cr.simulate(10_000, 1000, until="top=6").quantile("length", [0.3, 0.9]).tolist()
        [3, 12]
        """
        given = _convert.array("shares", shares)
        if given.dtype.kind not in "iuf":
            raise TypeError(f"shares: found an array of {given.dtype}, expected numbers")
        found = self._counts.quantiles(
            _options.text("what", what), _convert.flat(given, np.float64)
        )
        return found.reshape(given.shape) if given.ndim else int(found[0])

    def to_svg(self) -> str:
        """The picture that `--svg` draws. A maze may have up to 65,536 cells."""
        return self._counts.svg()

    def _repr_svg_(self) -> str | None:
        picture = _picture_of(self._counts)
        return picture if isinstance(picture, str) else None

    def __getstate__(self) -> dict[str, Any]:
        return {"_shard": self._counts.shard_json(), "_is_whole": self._is_whole}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._is_whole = state["_is_whole"]
        self._counts = _native.Sample.read(state["_shard"], self._is_whole)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sample):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self._counts.shard_json())

    def __repr__(self) -> str:
        return _described(self, self._counts.headline(), self.summary())


class Exact:
    """Exact probabilities and means. A notebook shows their picture."""

    def __init__(self, probabilities: _native.Probabilities) -> None:
        self._probabilities = probabilities
        self._headline, self._summary = probabilities.headline(), probabilities.summary()

    @cached_property
    def ends(self) -> NDArray[np.float64] | None:
        """For an `Automaton`, the chance to end in each state, by number. Otherwise None.

        In the long run, it is each state's share of the time.
        """
        return self._probabilities.ends()

    @cached_property
    def visits(self) -> NDArray[np.float64] | None:
        """With `visits=True`, the mean of a game's steps that end on each cell, or in each state.

        Without `steps`, it is None unless every game finishes.
        """
        return self._probabilities.visits()

    @cached_property
    def series(self) -> dict[str, NDArray[Any]] | None:
        """With `every=N`, the columns of `Sample.series`, with chances in place of counts."""
        columns = self._probabilities.series()
        return None if columns is None else dict(columns)

    def to_json(self) -> str:
        """The program's JSON for the same question."""
        return self._json

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `to_json`, parsed."""
        result: dict[str, Any] = json.loads(self._json)
        return result

    def summary(self) -> dict[str, float]:
        """One row of a sweep: the figures of `Sample.summary`, without errors or intervals."""
        return dict(self._summary)

    @cached_property
    def _json(self) -> str:
        return self._probabilities.json()

    @cached_property
    def _svg(self) -> str | ValueError:
        return _picture_of(self._probabilities)

    def to_svg(self) -> str:
        """The picture that `--svg` draws. A maze may have up to 65,536 cells."""
        if isinstance(self._svg, ValueError):
            raise ValueError(*self._svg.args)
        return self._svg

    def _repr_svg_(self) -> str | None:
        return self._svg if isinstance(self._svg, str) else None

    def __getstate__(self) -> dict[str, Any]:
        # With all that is cached, a copy never asks the native half.
        cached = "ends", "visits", "series", "_json", "_svg", "_headline", "_summary"
        return {name: getattr(self, name) for name in cached}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Exact):
            return NotImplemented
        # The JSON of a table has no ends, and in the long run they are all that there is.
        if self.ends is not None and other.ends is not None:
            return self._json == other._json and np.array_equal(self.ends, other.ends)
        return self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)

    def __repr__(self) -> str:
        return _described(self, self._headline.removeprefix("exact, for "), self.summary())


def merge(shards: Iterable[Sample | str]) -> Sample:
    """The whole run, from all its shards in any order: results of `simulate`, or their JSON.

    >>> import cuberoll as cr
    >>> merge(cr.simulate(100, 9, shard=(i, 2)) for i in (1, 2)) == cr.simulate(100, 9)
    True
    """
    if isinstance(shards, str):
        shards = [shards]
    given = _options.items("shards", shards, "a list", is_ordered=False)
    for shard in given:
        if not isinstance(shard, Sample | str):
            raise _options.wrong_type("shards", shard, "results of simulate, or their JSON")
    parts = [shard if isinstance(shard, str) else shard._counts for shard in given]
    return Sample(_native.merge(parts), True)
