"""Random games by the built-in rules."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias, TypedDict, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native, _options
from ._options import Conditions, Die, Grid, Pair, Progress, Unpack, Weights
from ._results import Exact, Sample

Columns: TypeAlias = dict[str, NDArray[Any]]
Blocked: TypeAlias = Literal["stay", "redraw"]


class WalkOptions(TypedDict, total=False):
    """What `simulate`, `exact` and `replay` all take by keyword."""

    die: Die | None
    never: Conditions | None
    start: Pair | None
    end: Pair | None
    cells: str | None
    no_reverse: bool
    blocked: Blocked | None


class WayOptions(TypedDict, total=False):
    """What a result is to tell of the way that games take."""

    visits: bool
    every: int | None


class ExactOptions(WalkOptions, WayOptions, total=False):
    """What `exact` takes by keyword."""


class GameOptions(WalkOptions, total=False):
    """What games that are played, and not computed, take by keyword."""

    board: ArrayLike | None


class RunOptions(WayOptions, total=False):
    """Which games of a run are played, and how."""

    shard: Pair | None
    precision: float | str | None
    resume: Sample | None
    device: str | None
    threads: int | None
    progress: Progress | None


class SimulateOptions(GameOptions, RunOptions, total=False):
    """What `simulate` takes by keyword."""


def check_keywords(function: str, given: Any, known: type) -> None:
    for name in given:
        if name not in known.__annotations__:
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")


def prepare(
    *,
    table: _native.Table | None = None,
    policy: NDArray[np.float64] | None = None,
    maze: Grid | None = None,
    board: ArrayLike | None = None,
    **options: Any,
) -> _native.Experiment:
    rows = None if maze is None else _options.grid("maze", maze)
    game = None if board is None else _convert.single_board(board, options.pop("start", None))
    return _native.Experiment(_options.checked(**options), rows, game, table, policy)


def run_options(
    progress: Progress | None = None, threads: int | None = None, device: str | None = None
) -> tuple[int | None, Progress | None, str]:
    threads = _options.optional_count("threads", threads)
    if threads == 0:
        raise ValueError("threads: found 0, expected at least 1")
    named = _options.text("device", device)
    return threads, _options.progress(progress), "cpu" if named is None else named


def play(
    games: int,
    steps: int,
    each: bool,
    shard: Pair | None = None,
    precision: float | str | None = None,
    resume: Sample | None = None,
    device: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Sample | Columns:
    experiment = prepare(steps=_options.count("steps", steps), **options)
    games, share = _options.count("games", games), _options.pair("shard", shard)
    run, each = run_options(progress, threads, device), _options.flag("each", each)
    if precision is not None or resume is not None:
        if each or share is not None:
            steering = "resume" if precision is None else "precision"
            raise ValueError(f"`{steering}` cannot be used with `{'each' if each else 'shard'}`")
        return _steer(experiment, games, precision, resume, run)
    if not each:
        return Sample(experiment.sample(games, share, run), share is None)
    first, end = experiment.share(games, share)
    names, labels = experiment.columns(), experiment.labels()
    tops = None if labels is None else _convert.label_array(labels)
    numbers = tops.tolist() if tops is not None and tops.dtype == np.int64 else None
    # One block is large enough for huge pages, which halves the time that it takes to fill.
    block = np.empty((len(names), end - first), np.int64)
    experiment.each(first, numbers, block.reshape(-1), run)
    columns: Columns = dict(zip(names, block, strict=True))
    if "finished" in columns:
        columns["finished"] = columns["finished"].astype(bool)
    if tops is not None and numbers is None:
        columns["top"] = tops[columns["top"]]
    return columns


def _steer(
    experiment: _native.Experiment,
    games: int,
    precision: object,
    resume: object,
    run: tuple[int | None, Progress | None, str],
) -> Sample:
    if resume is not None and not isinstance(resume, Sample):
        raise _options.wrong_type("resume", resume, "a result of simulate or merge")
    first = None if resume is None else resume._counts
    counts, shortfall = experiment.steer(games, _options.precision(precision), first, run)
    sample = Sample(counts, True)
    if shortfall is not None:
        error = ValueError(shortfall)
        error.sample = sample  # type: ignore[attr-defined]
        raise error
    return sample


def compute(experiment: _native.Experiment, progress: Progress | None) -> Exact:
    return Exact(experiment.exact(run_options(progress)))


def devices() -> list[dict[str, Any]]:
    """The GPUs of this machine, the most capable first. Each has a `device`, `name` and `software`.

    Its `device` is what `simulate` takes for that keyword. `software` is true of a driver that only
    imitates a GPU, and is slower than "cpu".
    """
    return _native.devices()


@overload
def simulate(
    games: int,
    steps: int,
    seed: int = 0,
    maze: Grid | None = None,
    until: Conditions | None = None,
    score: str | None = None,
    weights: Weights | None = None,
    *,
    each: Literal[False] = False,
    **options: Unpack[SimulateOptions],
) -> Sample: ...
@overload
def simulate(
    games: int,
    steps: int,
    seed: int = 0,
    maze: Grid | None = None,
    until: Conditions | None = None,
    score: str | None = None,
    weights: Weights | None = None,
    *,
    each: Literal[True],
    **options: Unpack[SimulateOptions],
) -> Columns: ...
def simulate(
    games: int,
    steps: int,
    seed: int = 0,
    maze: Grid | None = None,
    until: Conditions | None = None,
    score: str | None = None,
    weights: Weights | None = None,
    *,
    each: bool = False,
    **options: Unpack[SimulateOptions],
) -> Sample | Columns:
    """Plays `games` of at most `steps` random moves. Keywords are the `simulate` command's options.

    They also include `die`, `never`, `cells`, `no_reverse`, `blocked`, `visits`, `every`, `device`
    and `threads`. `start` and `end` stand for `--from` and `--to`. `maze` is text or rows, and
    `board` is an array, with `start`. `shard=(i, m)` plays share `i` of `m`, counted from 1.
    `each=True` gives a dict of columns. `progress` is called now and then with the number of
    further moves done.

    With `precision`, the run stops once its figures are that precise. If `games` is too few, it
    raises ValueError, whose attribute `sample` holds what was played. `resume` takes the result of
    the first games of the same run, and only the further games are played.

    >>> simulate(1000, 10, until="top=6").to_dict()["games"]
    1000
    >>> list(simulate(1000, 10, score="top", each=True))
    ['game', 'steps', 'orientation', 'top', 'score']
    """
    check_keywords("simulate", options, SimulateOptions)
    return play(
        games,
        steps,
        each,
        seed=seed,
        maze=maze,
        until=until,
        score=score,
        weights=weights,
        **options,
    )


def exact(
    steps: int | None = None,
    maze: Grid | None = None,
    until: Conditions | None = None,
    score: str | None = None,
    weights: Weights | None = None,
    *,
    progress: Progress | None = None,
    **options: Unpack[ExactOptions],
) -> Exact:
    """What `simulate` tends to as the games grow many, computed without sampling.

    Without `steps`, games go on until they finish. Without `until` too, the result is the long run:
    the shares of the time that a game spends with each top and on each cell.

    >>> exact(2, until="top=6").to_dict()["finished"]
    0.25
    >>> round(exact(until="top=6").to_dict()["length"]["mean"], 9)
    6.0
    """
    check_keywords("exact", options, ExactOptions)
    experiment = prepare(
        steps=steps, maze=maze, until=until, score=score, weights=weights, **options
    )
    return compute(experiment, progress)


def replay(
    game: int,
    steps: int,
    seed: int = 0,
    maze: Grid | None = None,
    until: Conditions | None = None,
    score: str | None = None,
    weights: Weights | None = None,
    **options: Unpack[GameOptions],
) -> str:
    """The compass moves that game number `game` of `simulate` drew, until it ended.

    >>> len(replay(7, 50, seed=3))
    50
    """
    check_keywords("replay", options, GameOptions)
    steps = _options.count("steps", steps)
    experiment = prepare(
        steps=steps, seed=seed, maze=maze, until=until, score=score, weights=weights, **options
    )
    return experiment.replay(_options.count("game", game))
