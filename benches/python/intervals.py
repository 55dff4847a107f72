"""How often a 95% interval holds the exact answer. It prints a record, in about 25 minutes.

python benches/python/intervals.py > benches/records/coverage.tsv
"""

from collections.abc import Callable
from typing import Any

import cuberoll as cr
from scipy.stats import t as student

SEEDS, SEEDS_OF_RARE = 20_000, 1000

#: What is estimated, its key in a summary, and the options of its games.
Question = tuple[str, str, dict[str, Any]]
SCORE: Question = "The mean score of 10 rolls", "score", {"steps": 10, "score": "top"}
LENGTH: Question = "The mean length until a six", "length", {"steps": 1000, "until": "top=6"}
SHARE: Question = "A share of 0.25", "finished", {"steps": 2, "until": "top=6"}
RARE: Question = (
    "A share of 1e-6",
    "finished",
    {"steps": 4, "until": "goal", "maze": ["S...G"], "weights": [1, 30.6228, 0, 0]},
)


def holds(sample: cr.Sample, key: str, exact: float) -> bool:
    """Whether the interval that the program would print holds `exact`. No interval is a miss."""
    figures, games = sample.summary(), sample.to_dict()["games"]
    if key == "finished":
        return figures["finished_low"] <= exact <= figures["finished_high"]
    return bool(abs(figures[key] - exact) <= student.ppf(0.975, games - 1) * figures[f"{key}_se"])


def measure(question: Question, games: str, seeds: int, play: Callable[..., cr.Sample]) -> None:
    name, key, options = question
    exact = cr.exact(**options).summary()[key]
    hits = sum(holds(play(seed=seed, **options), key, exact) for seed in range(seeds))
    print(f"{name}\t{games}\t{seeds}\t{hits / seeds:.1%}", flush=True)


def fixed(games: int) -> Callable[..., cr.Sample]:
    return lambda **options: cr.simulate(games, **options)


def until(precision: str) -> Callable[..., cr.Sample]:
    return lambda **options: cr.simulate(10**12, precision=precision, **options)


print("The same on any machine")
for question in SCORE, LENGTH, SHARE:
    for games in 5, 30, 1000:
        measure(question, str(games), SEEDS, fixed(games))
measure(LENGTH, "`--precision 0.5%`", SEEDS, until("0.5%"))
measure(RARE, "`--precision 30%`", SEEDS_OF_RARE, until("30%"))
