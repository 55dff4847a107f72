"""What simulations give."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _native, _options


class _Result:
    def to_json(self) -> str:
        """The program's JSON for the same question."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """The same, parsed."""
        result: dict[str, Any] = json.loads(self.to_json())
        return result

    def __repr__(self) -> str:
        result = self.to_dict()
        shown: dict[str, object] = {
            key: result[key]
            for key in ("shard", "games", "steps", "seed", "finished")
            if key in result
        }
        shown |= {
            f"mean_{key}": result[key]["mean"] for key in ("length", "score") if result.get(key)
        }
        return (
            f"<{type(self).__name__} {' '.join(f'{key}={value}' for key, value in shown.items())}>"
        )


@dataclass(frozen=True, repr=False)
class Sample(_Result):
    """The counts of a run of random games, or of a shard of one. A notebook shows its picture."""

    _shard: str
    _is_whole: bool

    def to_json(self) -> str:
        """The program's JSON for the same run. That of a shard can be stored and merged."""
        return _native.shard_result(self._shard) if self._is_whole else self._shard

    def _repr_svg_(self) -> str | None:
        return _native.draw_shard(self._shard, self._is_whole) or None


@dataclass(frozen=True, repr=False)
class Exact(_Result):
    """Exact probabilities and means. A notebook shows their picture."""

    _json: str
    _svg: str

    def to_json(self) -> str:
        """The program's JSON for the same question."""
        return self._json

    def _repr_svg_(self) -> str | None:
        return self._svg or None


def merge(shards: Iterable[Sample | str]) -> Sample:
    """The whole run, from all its shards in any order: results of `simulate`, or their JSON.

    >>> import cuberoll as cr
    >>> merge(cr.simulate(100, 9, shard=(i, 2)) for i in (1, 2)) == cr.simulate(100, 9)
    True
    """
    texts = []
    for shard in (
        [shards] if isinstance(shards, str) else _options.items("shards", shards, "a list")
    ):
        if not isinstance(shard, Sample | str):
            raise _options.wrong_type("shards", shard, "results of simulate, or their JSON")
        texts.append(shard if isinstance(shard, str) else shard._shard)
    return Sample(_native.merge(texts), True)
