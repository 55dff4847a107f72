"""The Python package beside plain NumPy, on one thread. It prints a Markdown table.

Each time is the fastest of several runs, taken in turn. Where NumPy has several good ways to do a
job, the fastest of them counts.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import cuberoll as cr
import numpy as np
from numpy.typing import NDArray

Work = Callable[[], object]

RNG = np.random.default_rng(0)
NEXT = np.array([r.roll(move).index for r in cr.ROTATIONS for move in "EWNS"], np.uint8)
TOP = cr.labels(np.arange(24)).astype(np.uint8)


def race(name: str, ours: Work, *theirs: Work, rounds: int = 15) -> None:
    best = [float("inf")] * (1 + len(theirs))
    for _ in range(rounds):
        for i, work in enumerate((ours, *theirs)):
            # The second run finds the cache as this method leaves it, and not as its rival does.
            for _ in range(2):
                start = time.perf_counter()
                work()
                best[i] = min(best[i], time.perf_counter() - start)
    numpy = min(best[1:])
    print(f"| {name} | {1e3 * numpy:.3g} | {1e3 * best[0]:.3g} | {numpy / best[0]:.1f}x |")


def one_roll_each() -> None:
    dice, moves = RNG.integers(0, 24, 10**6, np.uint8), RNG.integers(0, 4, 10**6, np.uint8)
    out = np.empty_like(dice)
    assert np.array_equal(cr.roll_each(dice, moves), NEXT[dice * 4 + moves])
    race(
        "One roll for each of a million dice",
        lambda: cr.roll_each(dice, moves, out=out),
        lambda: NEXT[dice * 4 + moves],
        lambda: NEXT.take(dice * 4 + moves, out=out, mode="wrap"),
    )


def games_in_numpy(games: int, steps: int) -> dict[str, NDArray[Any]]:
    dice, score = np.zeros(games, np.uint8), np.zeros(games, np.uint16)
    for _ in range(steps):
        dice = NEXT.take(dice * 4 + RNG.integers(0, 4, games, np.uint8))
        score += TOP.take(dice)
    columns = {
        "game": np.arange(games),
        "steps": np.full(games, steps),
        "orientation": dice,
        "top": TOP.take(dice),
        "score": score,
    }
    return {name: column.astype(np.int64, copy=False) for name, column in columns.items()}


def games_into_columns() -> None:
    size = (200_000, 100)
    in_numpy = partial(games_in_numpy, *size)

    def built_in() -> dict[str, NDArray[Any]]:
        return cr.simulate(*size, score="top", each=True, threads=1)

    assert abs(built_in()["score"].mean() - in_numpy()["score"].mean()) < 0.5
    race("200,000 games of 100 moves with a score, into columns", built_in, in_numpy)

    def by_rule() -> object:
        rule = cr.Automaton(cr.Rotation(0), cr.Rotation.roll, score=lambda r: int(TOP[r.index]))
        return rule.simulate(*size, each=True, threads=1)

    race("The same from a Python rule, with building its table", by_rule, in_numpy)


def turns(shape: tuple[int, int, int], dtype: str) -> None:
    array = RNG.integers(0, 200, shape).astype(dtype)
    memory, cases = np.empty(array.size, dtype), []
    for r in cr.ROTATIONS[1:]:
        view = np.flip(
            array.transpose(np.abs(r.matrix).argmax(1)), tuple(np.flatnonzero(r.matrix.sum(1) < 0))
        )
        out = memory.reshape(view.shape)
        assert np.array_equal(cr.turn(array, r, out=out), view)
        cases.append((r, view, out))

    def ours() -> None:
        for r, _, out in cases:
            cr.turn(array, r, out=out)

    def theirs() -> None:
        for _, view, out in cases:
            np.copyto(out, view)

    race(
        f"The 23 turns of {'x'.join(map(str, shape))} `{dtype}`, into `out`",
        ours,
        theirs,
        rounds=1 + min(200, 10**7 // array.size),
    )


if __name__ == "__main__":
    print("| Work | NumPy, ms | cuberoll, ms | Ratio |\n|---|--:|--:|--:|")
    one_roll_each()
    games_into_columns()
    for side in (32, 96, 250, 256):
        turns((side, side, side), "uint8")
    turns((128, 128, 128), "float32")
    turns((240, 240, 155), "float32")
