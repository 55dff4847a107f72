"""A rule of the user's own as a table, and all that a table answers."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, Literal, TypedDict, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _moves, _names, _native, _options, _simulate, _tables
from ._options import Conditions, Die, Grid, Pair, Progress, Unpack, Weights
from ._results import Exact, Sample
from ._rule import Rule, Solution, State, check_functions, listed
from ._simulate import Blocked, Columns
from ._tables import ROLLS

_MAX_MOVES = 255
_MAX_STATES = 2**30 - 1
_POSE = np.dtype([("row", np.int64), ("column", np.int64), ("orientation", np.uint8)])


class _DrawingOptions(TypedDict, total=False):
    weights: Weights | ArrayLike | None
    no_reverse: bool
    blocked: Blocked | None


class _ExactOptions(_DrawingOptions, _simulate.WayOptions, total=False):
    progress: Progress | None


class _SimulateOptions(_DrawingOptions, _simulate.RunOptions, total=False):
    pass


class Automaton(Generic[State]):
    """A rule as a table of its reachable states. Its functions are called only while that is built.

    A state is any hashable value. `step(state, move)` gets each of the 1 to 255 `moves`, and
    returns the next state, or None if the move is blocked. A move into a state for which `goal` is
    true ends the game. `score(state)` is what a move into that state adds, and 1 without it.
    `progress` is called now and then with the number of further states met.

    In arrays a move is its place in `moves`. `weights` has a number for each move, or is an array
    `(states, moves)` with a row for each state. The keys of a dict and the names of a DataFrame's
    columns are moves. With `blocked="redraw"`, a blocked move has no weight, unless that would
    leave none.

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
        step: Callable[[State, Any], State | None],
        goal: Callable[[State], object] | None = None,
        score: Callable[[State], int] | None = None,
        max_states: int | None = None,
        *,
        moves: Sequence[Any] = ROLLS,
        progress: Progress | None = None,
    ) -> None:
        check_functions({"step": step}, goal=goal, score=score)
        is_kept = isinstance(moves, str | tuple | range)
        self._moves: Sequence[Any] = moves if is_kept else listed(moves)
        self._table, states = _native.Table.build(
            Rule(start, step, goal, score, listed(self._moves)),
            _options.optional_count("max_states", max_states),
            _options.progress(progress),
        )
        self._states: Any = tuple(states)

    @classmethod
    def _of(cls, table: _native.Table, states: Any, moves: Sequence[Any]) -> Automaton[Any]:
        made = cls.__new__(cls)
        made._table, made._states, made._moves = table, states, moves
        return made

    @classmethod
    def from_table(
        cls,
        table: ArrayLike,
        *,
        goals: ArrayLike | None = None,
        scores: ArrayLike | None = None,
        start: int = 0,
    ) -> Automaton[int]:
        """From integers `(states, moves)`: the next state, or -1 where the move is blocked.

        `goals` has a boolean for each state, and `scores` an integer, which is 1 if left out.
        States keep their numbers. Four columns are the moves "EWNS", by name if they have names.
        With any other count, the moves are the names of the columns, or else their numbers.

        >>> line = Automaton.from_table([[0, 1], [0, 2], [1, 2]], goals=[False, False, True])
        >>> line.values()["length"].round(9).tolist()
        [6.0, 4.0, 0.0]
        """
        shape = np.shape(table)
        if len(shape) != 2 or not (0 < shape[0] <= _MAX_STATES and 0 < shape[1] <= _MAX_MOVES):
            raise ValueError(
                f"table: found the shape {shape}, expected 1 to {_MAX_STATES} rows "
                f"and 1 to {_MAX_MOVES} columns"
            )
        # A table that is too large for the memory fails here, before it is read.
        count, entries = shape[0], np.empty(shape, np.int32)
        moves = _tables.moves_of_table(table, shape[1])
        expected = f"a state number below {count}"
        in_order = _tables.by_state_and_move("table", table, moves)
        entries[...] = _convert.integers("table", in_order, range(-1, count), f"{expected}, or -1")
        ends = np.zeros(count, bool) if goals is None else _tables.by_state("goals", goals)
        points = np.ones(count, np.int64) if scores is None else _tables.by_state("scores", scores)
        for name, given in (("goals", ends), ("scores", points)):
            if given.shape != (count,):
                raise ValueError(f"{name}: found the shape {given.shape}, expected ({count},)")
        if ends.dtype != bool:
            raise TypeError(
                f"goals: found an array of {ends.dtype}, expected a boolean for each state"
            )
        points = _convert.integers("scores", points, range(-(2**63), 2**63), "a 64-bit integer")
        first = int(
            _convert.integers("start", _options.whole("start", start), range(count), expected)
        )
        native = _native.Table.from_arrays(
            entries.reshape(-1),
            len(moves),
            _convert.flat(ends, np.bool_),
            _convert.flat(points, np.int64),
            first,
        )
        return cls._of(native, range(count), moves)

    @classmethod
    def from_maze(
        cls,
        maze: Grid,
        *,
        die: Die | None = None,
        start: Pair | None = None,
        end: Pair | None = None,
        cells: str | None = None,
        never: Conditions | None = None,
        until: Conditions | None = None,
        score: str | None = None,
    ) -> Automaton[Any]:
        """The game of `cuberoll.simulate` in a maze. Without `score`, each state scores 1.

        Its `states` are a structured array with `row`, `column` and `orientation`. Each `G` is a
        goal.

        >>> Automaton.from_maze(["S.G"], until="goal").states["column"].tolist()
        [0, 1, 2]
        """
        options = _options.checked(
            die=die, start=start, end=end, cells=cells, never=never, until=until, score=score
        )
        table, poses = _native.Table.from_maze(_options.grid("maze", maze), options)
        return cls._of(table, poses, ROLLS)

    @cached_property
    def states(self) -> Any:
        """The states, by number. The start of a rule or a maze is number 0."""
        if not isinstance(self._states, _native.Poses):
            return self._states
        fields = self._states.located().reshape(-1, 3).T
        poses = np.rec.fromarrays(fields, _POSE).view(_POSE, np.ndarray)
        poses.flags.writeable = False
        return poses

    @property
    def moves(self) -> Sequence[Any]:
        """The moves, in the order of the table's columns."""
        return copy.copy(self._moves)

    @cached_property
    def table(self) -> NDArray[np.int32]:
        """For each state, the next one after each move, or -1 if that is blocked. Read-only.

        From a goal that is not the start, every move is blocked.
        """
        table = np.empty((len(self), len(self._moves)), np.int32)
        self._table.transitions(table.reshape(-1))
        table.flags.writeable = False
        return table

    @property
    def goals(self) -> NDArray[np.bool_]:
        """Whether each state is a goal."""
        return self._table.goals()

    @property
    def scores(self) -> NDArray[np.int64]:
        """What a move into each state scores."""
        return self._table.scores()

    def solve(self) -> Solution[State] | None:
        """The least score to a goal, or None if none is reached. It needs scores from 0 up."""
        found = self._table.solve()
        if found is None:
            return None
        places, cost, routes, numbers = found
        chosen = [self._moves[place] for place in places.tolist()]
        if isinstance(self.states, np.ndarray):
            states = self.states[numbers].tolist()
        else:
            states = [self.states[number] for number in numbers.tolist()]
        moves = "".join(chosen) if isinstance(self._moves, str) else chosen
        return Solution(moves, cost, routes, states)

    @cached_property
    def _width(self) -> int | None:
        """The number of moves, unless they are the four rolls."""
        return None if _tables.are_rolls(self._moves) else len(self._moves)

    def step(self, numbers: ArrayLike, moves: _moves.Moves | ArrayLike) -> NDArray[np.int64]:
        """The state numbers after a move each, or one for all. Blocked moves and goals stay."""
        given = _convert.array("numbers", numbers)
        if given.dtype != np.int64:
            given = self._checked("numbers", given)
        _names.check_paired({"numbers": (numbers, 0), "moves": (moves, 0)})
        codes = _moves.one_each(moves, given.shape, self._width)
        after = np.empty(given.shape, np.int64)
        try:
            self._table.step(_convert.flat(given, np.int64), codes, after.reshape(-1))
        except ValueError:
            # The step has checked the range in passing. This finds the place.
            self._checked("numbers", given)
            raise
        return after

    def _checked(self, name: str, numbers: object) -> NDArray[Any]:
        expected = f"a state number below {len(self)}"
        return _convert.integers(name, numbers, range(len(self)), expected)

    def play(
        self, moves: _moves.Moves | _moves.Streams | ArrayLike, start: ArrayLike | None = None
    ) -> Columns:
        """Plays given games as `simulate` would. The columns are steps, finished, state, score.

        `moves` is one game, a row for each, or `Streams`. `start` is a state number, or one for
        each game. A game that starts in a goal other than the rule's start is finished after 0
        steps.

        >>> Automaton.from_maze(["S.G"], until="goal").play("ENEW")["steps"].tolist()
        [3]
        """
        games = _moves.games(moves, self._width)[0]
        _names.check_paired({"moves": _moves.labels_of_games(moves), "start": (start, 0)})
        starts = self._checked("start", self._table.start() if start is None else start)
        if starts.shape not in ((), (games.number,)):
            raise ValueError(
                f"start: found the shape {starts.shape}, expected ({games.number},) or one for all"
            )
        finished, block = np.empty(games.number, bool), np.empty((3, games.number), np.int64)
        self._table.play(games, _convert.flat(starts, np.int64), finished, block.reshape(-1))
        return {"steps": block[0], "finished": finished, "state": block[1], "score": block[2]}

    def _keywords(
        self, weights: object = None, no_reverse: bool = False, **others: Any
    ) -> dict[str, Any]:
        drawing = _tables.drawing_keywords(weights, no_reverse, self._moves, len(self))
        return {"table": self._table, **drawing, **others}

    def _experiment(self, steps: int | None, **options: Any) -> _native.Experiment:
        return _simulate.prepare(steps=steps, **self._keywords(**options))

    @overload
    def simulate(
        self,
        games: int,
        steps: int,
        seed: int = 0,
        *,
        each: Literal[False] = False,
        **options: Unpack[_SimulateOptions],
    ) -> Sample: ...
    @overload
    def simulate(
        self,
        games: int,
        steps: int,
        seed: int = 0,
        *,
        each: Literal[True],
        **options: Unpack[_SimulateOptions],
    ) -> Columns: ...
    def simulate(
        self,
        games: int,
        steps: int,
        seed: int = 0,
        *,
        each: bool = False,
        **options: Unpack[_SimulateOptions],
    ) -> Sample | Columns:
        """As `cuberoll.simulate`. The columns are game, steps, finished, state and score."""
        _simulate.check_keywords("simulate", options, _SimulateOptions)
        return _simulate.play(games, steps, each, seed=seed, **self._keywords(**options))

    def replay(
        self, game: int, steps: int, seed: int = 0, **options: Unpack[_DrawingOptions]
    ) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
        """The moves that game number `game` of `simulate` drew, and its state numbers.

        The moves are places in `moves`, blocked ones too. The states begin with the start, so they
        are one more.

        >>> line = Automaton.from_maze(["S.G"], until="goal")
        >>> moves, states = line.replay(0, 99, blocked="redraw")
        >>> len(states) - len(moves), int(states[-1])
        (1, 2)
        """
        _simulate.check_keywords("replay", options, _DrawingOptions)
        experiment = self._experiment(_options.count("steps", steps), seed=seed, **options)
        return experiment.replay_on_table(_options.count("game", game), _simulate.run_options())

    def exact(self, steps: int | None = None, **options: Unpack[_ExactOptions]) -> Exact:
        """As `cuberoll.exact`: the chance to finish, the length, the mean score and the `ends`.

        Without `steps`, a table that has no goal gives the long run: `ends` then holds each state's
        share of the time. The keywords are `weights`, `no_reverse`, `blocked`, `visits`, `every`
        and `progress`.
        """
        _simulate.check_keywords("exact", options, _ExactOptions)
        progress = options.pop("progress", None)
        return _simulate.compute(self._experiment(steps, **options), progress)

    def values(
        self,
        *,
        weights: Weights | ArrayLike | None = None,
        blocked: Blocked | None = None,
        progress: Progress | None = None,
    ) -> Columns:
        """From each state: the chance that a game is `finished`, its mean `length` and `score`.

        There is no limit on the steps. Where finishing is not certain, length is inf and score is
        nan.
        """
        experiment = self._experiment(None, weights=weights, blocked=blocked)
        found = experiment.values(_simulate.run_options(progress))
        return dict(zip(("finished", "length", "score"), found, strict=True))

    def distribution(
        self,
        what: Literal["length", "score"],
        steps: int,
        *,
        weights: Weights | ArrayLike | None = None,
        blocked: Blocked | None = None,
        progress: Progress | None = None,
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Integers that rise by one, and the chance of each.

        For "length" these are the chances to finish on just that step, from 0 to `steps`. For
        "score" they are those of the total within `steps` of all games, finished or not, and add up
        to 1.

        >>> Automaton.from_maze(["SG"], until="goal").distribution("length", 2)[1].tolist()
        [0.0, 0.25, 0.1875]
        """
        if _options.text("what", what) not in ("length", "score"):
            raise ValueError(f'what: found {what!r}, expected "length" or "score"')
        steps = _options.count("steps", steps)
        experiment = self._experiment(steps, weights=weights, blocked=blocked)
        first, chances = experiment.distribution(what == "score", _simulate.run_options(progress))
        return first + np.arange(len(chances), dtype=np.int64), chances

    def __len__(self) -> int:
        return len(self._table)

    def __getstate__(self) -> tuple[Any, ...]:
        arrays = self.table.reshape(-1), len(self._moves), self.goals, self.scores
        return self.states, self._moves, *arrays, self._table.start()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._states, self._moves, *arrays = state
        self._table = _native.Table.from_arrays(*arrays)

    def __repr__(self) -> str:
        return f"<Automaton states={len(self)} goals={self.goals.sum()}>"
