"""A rule of the user's own, as a table."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native, _options, _simulate
from ._options import Pair, Weights
from ._results import Exact, Sample
from ._simulate import Columns, Progress

State = TypeVar("State", bound=Hashable)

_BLOCKED = -1


class _Asking(Generic[State]):
    """The user's functions, on states numbered as they are met. It notes every step."""

    def __init__(
        self,
        start: State,
        step: Callable[[State, str], State | None],
        goal: Callable[[State], object] | None,
        score: Callable[[State], int] | None,
    ) -> None:
        self._step, self._goal, self._score = step, goal, score
        self._numbers = {start: 0}
        self.states = [start]
        self.steps = array("i", [_BLOCKED] * 4)

    def step(self, number: int, move: int) -> int | None:
        after = self._step(self.states[number], "EWNS"[move])
        if after is None:
            return None
        found = self._numbers.setdefault(after, len(self.states))
        if found == len(self.states):
            self.states.append(after)
            self.steps.extend([_BLOCKED] * 4)
        self.steps[4 * number + move] = found
        return found

    def goal(self, number: int) -> bool:
        return self._goal is not None and bool(self._goal(self.states[number]))

    def score(self, number: int) -> int:
        score = (
            1 if self._score is None else _options.whole("score", self._score(self.states[number]))
        )
        if not -(2**63) <= score < 2**63:
            raise ValueError(
                f"score: found {score} for {self.states[number]!r}, expected a 64-bit integer"
            )
        return score


class _Recalling:
    """The same answers from notes, so that a pickle needs none of the user's functions."""

    def __init__(self, steps: list[int], goals: list[bool], scores: list[int]) -> None:
        self._steps, self.goal, self.score = steps, goals.__getitem__, scores.__getitem__

    def step(self, number: int, move: int) -> int | None:
        after = self._steps[4 * number + move]
        return None if after == _BLOCKED else after


@dataclass(frozen=True)
class Solution(Generic[State]):
    """A cheapest way to a goal, and its states from the start on.

    `routes` counts the cheapest ways. It is None if they are endless, or 2**64 or more.
    """

    moves: str
    cost: int
    routes: int | None
    states: list[State] = field(repr=False)


class Automaton(Generic[State]):
    """A rule as a table of its reachable states. Its functions are called only while that is built.

    A state is any hashable value. `step(state, move)` gets "E", "W", "N" or "S", and returns the
    next state, or None if the move is blocked. A roll into a state for which `goal` is true ends
    the game. `score(state)` is what a roll into that state adds, and 1 without it.

    >>> def step(x, move):
    ...     return {"E": x + 1, "W": max(x - 1, 0)}.get(move)
    >>> line = Automaton(0, step, goal=lambda x: x == 3)
    >>> line
    <Automaton states=4 goals=1>
    >>> line.solve()
    Solution(moves='EEE', cost=3, routes=1)
    """

    def __init__(
        self,
        start: State,
        step: Callable[[State, str], State | None],
        goal: Callable[[State], object] | None = None,
        score: Callable[[State], int] | None = None,
        max_states: int | None = None,
    ) -> None:
        for name, function in (("step", step), ("goal", goal), ("score", score)):
            if not callable(function) and (function is not None or name == "step"):
                raise _options.wrong_type(name, function, "a function")
        rule = _Asking(start, step, goal, score)
        limit = None if max_states is None else _options.count("max_states", max_states)
        # Both halves number the states as they meet them, so their numbers agree.
        self._table = _native.Table(rule, limit)
        self._states, self._steps = tuple(rule.states), rule.steps

    @property
    def states(self) -> tuple[State, ...]:
        """The reachable states, by number. The start is number 0."""
        return self._states

    @property
    def goals(self) -> NDArray[np.bool_]:
        """Whether each state is a goal."""
        return self._table.goals()

    @property
    def scores(self) -> NDArray[np.int64]:
        """What a roll into each state scores."""
        return self._table.scores()

    def solve(self) -> Solution[State] | None:
        """The least score to a goal, or None if none is reached. It needs scores from 0 up."""
        found = self._table.solve()
        return found and Solution(*found[:3], [self._states[number] for number in found[3]])

    def step(self, numbers: ArrayLike, moves: _convert.Moves) -> NDArray[np.int64]:
        """The state numbers after a move each, or one for all. Blocked moves and goals stay."""
        given = _convert.integers(
            "numbers", numbers, range(len(self)), f"a state number below {len(self)}"
        )
        after = np.array(given, np.int64, order="C")
        codes = np.broadcast_to(_convert.one_move_each(moves, after.shape), after.size)
        self._table.step(after.reshape(-1), np.ascontiguousarray(codes))
        return after

    @overload
    def simulate(
        self,
        games: int,
        steps: int,
        seed: int = 0,
        *,
        weights: Weights | None = None,
        no_reverse: bool = False,
        each: Literal[False] = False,
        shard: Pair | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Sample: ...
    @overload
    def simulate(
        self,
        games: int,
        steps: int,
        seed: int = 0,
        *,
        weights: Weights | None = None,
        no_reverse: bool = False,
        each: Literal[True],
        shard: Pair | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Columns: ...
    def simulate(
        self,
        games: int,
        steps: int,
        seed: int = 0,
        *,
        weights: Weights | None = None,
        no_reverse: bool = False,
        each: bool = False,
        shard: Pair | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Sample | Columns:
        """As `cuberoll.simulate`. The columns are game, steps, finished, state and score."""
        experiment = _simulate.prepare(
            steps, seed, table=self._table, weights=weights, no_reverse=no_reverse
        )
        return _simulate.play(experiment, games, shard, each, threads, progress)

    def exact(
        self,
        steps: int,
        *,
        weights: Weights | None = None,
        no_reverse: bool = False,
        progress: Progress | None = None,
    ) -> Exact:
        """As `cuberoll.exact`: the chance to finish, and the mean length and score."""
        experiment = _simulate.prepare(
            steps, table=self._table, weights=weights, no_reverse=no_reverse
        )
        return _simulate.compute(experiment, progress)

    def __len__(self) -> int:
        return len(self._states)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._states, self._steps, self.goals, self.scores

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._states, self._steps, goals, scores = state
        self._table = _native.Table(
            _Recalling(self._steps.tolist(), goals.tolist(), scores.tolist()), len(self)
        )

    def __repr__(self) -> str:
        return f"<Automaton states={len(self)} goals={self.goals.sum()}>"
