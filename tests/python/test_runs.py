"""Redrawn moves, the way of games, steering and devices."""

import math
import multiprocessing
import os
import pickle
import subprocess
import sys
import xml.etree.ElementTree as xml

import cuberoll as cr
import numpy as np
import pandas as pd
import pytest

RNG = np.random.default_rng(5)
IN_MAZE = dict(maze=["S.#.", "...G"], until="goal", score="top", die=[9, 10, 2, 2, -1, 7])


def random_table(states, moves, ending=0.05):
    after = RNG.integers(-1, states, (states, moves))
    scores = RNG.integers(-9, 99, states)
    return cr.Automaton.from_table(after, goals=RNG.random(states) < ending, scores=scores)


def test_redrawing_on_a_table_is_the_policy_without_the_blocked_moves():
    for moves in (2, 4, 7):
        table = random_table(30, moves)
        for weights in (None, RNG.random(moves), RNG.random((30, moves))):
            given = np.broadcast_to(1.0 if weights is None else weights, (30, moves))
            free = given * (table.table >= 0)
            policy = np.where(free.any(1, keepdims=True), free, given)
            law = dict(weights=weights, blocked="redraw")
            assert table.simulate(200, 30, **law) == table.simulate(200, 30, weights=policy)
            assert table.exact(30, **law) == table.exact(30, weights=policy)
            for key, values in table.values(**law).items():
                np.testing.assert_array_equal(values, table.values(weights=policy)[key])
            got, want = (table.distribution("length", 9, **it) for it in (law, {"weights": policy}))
            np.testing.assert_array_equal(got, want)
    with pytest.raises(ValueError, match="no_reverse"):
        random_table(5, 4).simulate(9, 9, blocked="redraw", no_reverse=True)


def test_published_walks():
    room = dict(maze=["S..", "...", "..G"], until="goal")
    assert cr.exact(**room, blocked="redraw").summary()["length"] == pytest.approx(18)
    ruin = cr.Automaton.from_maze(["G.S.......G"], until="goal")
    assert ruin.exact(blocked="redraw").summary()["length"] == pytest.approx(16)
    cycle = cr.Automaton.from_table([[1], [2], [3], [1]]).exact()
    assert cycle.ends == pytest.approx([0, 1 / 3, 1 / 3, 1 / 3])
    assert cycle.summary()["finished"] == 0
    assert cycle != cr.Automaton.from_table([[1], [2], [3], [2]]).exact()


def test_visits_and_series_are_those_of_the_replays():
    table, policy = random_table(20, 4), RNG.random((20, 4))
    got = table.simulate(50, 12, 7, weights=policy, visits=True, every=4)
    games = [table.replay(game, 12, 7, weights=policy) for game in range(50)]
    for moves, states in games:
        assert states[0] == 0 and table.step(states[:-1], moves).tolist() == states[1:].tolist()
    visited = np.concatenate([states[1:] for _, states in games])
    assert got.visits.tolist() == np.bincount(visited, minlength=20).tolist()
    assert got.to_dict()["visits"] == got.visits.tolist()
    assert list(got.series) == ["step", "finished", "score"]
    for row, step in enumerate(got.series["step"]):
        played = pd.DataFrame(table.play(beginnings(games, step)))
        assert got.series["finished"][row] == played.finished.sum()
        assert got.series["score"][row] == pytest.approx(played.score.mean())


def beginnings(games, steps):
    moves = [moves[:steps] for moves, _ in games]
    return cr.Streams(np.concatenate(moves), offsets=np.cumsum([0, *map(len, moves)]))


@pytest.mark.parametrize("play", [lambda **it: cr.simulate(300, **it), cr.exact])
def test_arrays_are_the_json_and_survive_a_pickle(play):
    result = pickle.loads(pickle.dumps(play(steps=20, visits=True, every=5, **IN_MAZE)))
    whole = result.to_dict()
    assert result.visits.shape == (2, 4) and result.visits.tolist() == whole["visits"]
    rows = pd.json_normalize(whole["series"], sep="_")
    pd.testing.assert_frame_equal(pd.DataFrame(result.series), rows, check_like=True)
    assert xml.fromstring(result.to_svg()).tag.endswith("svg")
    plain = play(steps=1, maze=["S" + "." * 2**16])
    assert (plain.visits, plain.series, plain._repr_svg_()) == (None, None, None)
    with pytest.raises(ValueError, match="too large to draw"):
        plain.to_svg()


def test_quantiles_are_numpys():
    shares = np.array([[0, 0.1, 0.3, 0.5], [0.7, 0.9, 0.99, 1]])
    for games in (1, 10, 100, 777):
        sample, rows = (cr.simulate(games, 9, each=each, **IN_MAZE) for each in (False, True))
        for what, column in (("played", "steps"), ("score", "score")):
            want = np.quantile(rows[column], shares, method="inverted_cdf")
            assert sample.quantile(what, shares).tolist() == want.tolist()
            assert sample.quantile(what, 0.5) == want[0, 3]
    for what, share in (("length", 0.5), ("top", 0.5), ("score", 1.5), ("score", math.nan)):
        with pytest.raises(ValueError):
            sample.quantile(what, share)
    with pytest.raises(ValueError, match="score"):
        cr.simulate(9, 9).quantile("score", 0.5)


def test_a_summary_has_no_false_certainty():
    unseen = cr.simulate(1000, 3, maze=["S....G"], until="goal").summary()
    assert unseen["finished_low"] == 0 and unseen["finished_high"] == pytest.approx(0.0038268, 1e-4)
    assert math.isnan(unseen["finished_se"]) and (unseen["played"], unseen["played_se"]) == (3, 0)
    rarely_other = cr.simulate(20, 1, score="top", weights=[1e9, 1, 1, 1]).summary()
    assert math.isnan(rarely_other["score_se"])
    assert cr.simulate(20, 1, score="top", weights=[1, 0, 0, 0]).summary()["score_se"] == 0
    tops = dict(top_1=0, top_2=0.25, top_3=0.25, top_4=0.25, top_5=0.25, top_6=0)
    assert cr.exact(1).summary() == tops and list(cr.simulate(9, 9).summary()) == list(tops)


def test_a_steered_run_is_an_ordinary_one():
    table = random_table(20, 3, 0.3)
    for play in (lambda *size, **it: cr.simulate(*size, **IN_MAZE, **it), table.simulate):
        way = dict(visits=True, every=10)
        with pytest.raises(ValueError, match="precision") as too_few:
            play(500, 30, precision="1%", **way)
        first = too_few.value.sample
        assert first == play(500, 30, **way)
        reports = []
        precise = play(10**9, 30, precision=0.01, resume=first, progress=reports.append, **way)
        games = precise.to_dict()["games"]
        assert precise == play(games, 30, **way) == play(10**9, 30, precision=0.01, **way)
        assert sum(reports) == 30 * (games - 500)
        stored = play(500, 30, shard=(1, 1), **way).to_json()
        assert play(999, 30, resume=cr.merge(stored), **way) == play(999, 30, **way)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        (dict(resume=cr.simulate(9, 9, 1)), ValueError),
        (dict(resume=cr.simulate(100, 9)), ValueError),
        (dict(resume=cr.simulate(18, 9, shard=(2, 2))), ValueError),
        (dict(resume=cr.simulate(9, 9), each=True), ValueError),
        (dict(resume="run.json"), TypeError),
        (dict(precision=0.1), ValueError),
        (dict(precision=1, score="top"), ValueError),
        (dict(precision=True, score="top"), TypeError),
        (dict(precision=0.1, score="top", shard=(1, 2)), ValueError),
        (dict(every=2, each=True), ValueError),
        (dict(every=0), ValueError),
        (dict(visits=True), ValueError),
        (dict(blocked="skip"), ValueError),
        (dict(device="tpu"), ValueError),
        (dict(device="gpu:999"), ValueError),
        (dict(device=0), TypeError),
    ],
)
def test_options_that_do_not_fit_are_refused(options, error):
    with pytest.raises(error):
        cr.simulate(99, 9, **options)


def on_first_device():
    return cr.simulate(99, 9, device="gpu:0")


def test_a_device_gives_the_processors_result_but_not_to_a_forked_child():
    if not cr.devices():
        pytest.skip("there is no GPU or software driver")
    table, policy = random_table(50, 6), RNG.random((50, 6))
    law = dict(weights=policy, visits=True)
    assert table.simulate(99, 40, device="gpu:0", **law) == table.simulate(99, 40, **law)
    got, want = (cr.simulate(99, 40, each=True, device=it, **IN_MAZE) for it in ("gpu:0", "cpu"))
    assert pd.DataFrame(got).equals(pd.DataFrame(want))
    if hasattr(os, "fork"):
        with multiprocessing.get_context("fork").Pool(1) as pool:
            with pytest.raises(ValueError, match="forked"):
                pool.apply_async(on_first_device).get(60)
            assert pool.apply_async(cr.simulate, (99, 9)).get(60) == on_first_device()


@pytest.mark.skipif(sys.platform != "linux", reason="loaded libraries are listed in /proc")
def test_no_driver_is_loaded_unasked_or_needed():
    script = """
import cuberoll as cr
cr.simulate(99, 9, device="cpu")
print("vulkan" in open("/proc/self/maps").read(), cr.devices())
"""
    no_driver = os.environ | {"VK_DRIVER_FILES": "none", "VK_ICD_FILENAMES": "none"}
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, env=no_driver)
    assert printed == "False []\n"
