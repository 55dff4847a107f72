import math
import pickle

import cuberoll as cr
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

MAZE = ["S..", ".#.", "..G"]


def ruin(goal=10):
    """The gambler's ruin, with a loss and a win as the moves."""
    money = np.arange(goal + 1)
    table = np.c_[money - 1, np.minimum(money + 1, goal)]
    return cr.Automaton.from_table(table, goals=money % goal == 0, start=3)


def test_the_gamblers_ruin():
    money, game = np.arange(11), ruin()
    np.testing.assert_allclose(game.values()["length"], money * (10 - money), rtol=1e-9)
    assert game.exact(weights=[2, 1]).ends[10] == pytest.approx((2**3 - 1) / (2**10 - 1))
    assert game.distribution("length", 4)[1].tolist() == [0, 0, 0, 1 / 8, 0]
    assert (game.moves, game.states, game.solve().moves) == ([0, 1], range(11), [0, 0, 0])
    assert pickle.loads(pickle.dumps(game)).simulate(99, 9) == game.simulate(99, 9)


def test_two_dice_add_up_to_a_triangle():
    dice = cr.Automaton.from_table([range(6)] * 6, scores=range(1, 7))
    totals, chances = dice.distribution("score", 2)
    assert totals.tolist() == list(range(2, 13))
    np.testing.assert_allclose(36 * chances, 6 - abs(totals - 7))


def test_given_games_are_rows_lists_or_one():
    game = ruin()
    played = game.play([[0, 0, 0, 1], [], [1]], [3, 0, 9])
    assert {key: column.tolist() for key, column in played.items()} == {
        "steps": [3, 0, 1],
        "finished": [True] * 3,
        "state": [0, 0, 10],
        "score": [3, 0, 1],
    }
    assert game.play([1, 1])["state"].tolist() == [5]
    assert game.step([3, 4], [0, 1]).tolist() == [2, 5]


def test_a_maze_as_a_table_is_the_game_of_simulate():
    rules = {"until": "goal", "score": "top", "never": "top=6"}
    game = cr.Automaton.from_maze(MAZE, **rules)
    got, want = game.simulate(99, 40, each=True), cr.simulate(99, 40, maze=MAZE, each=True, **rules)
    for key in ("row", "column", "orientation"):
        assert game.states[key][got["state"]].tolist() == want[key].tolist()
    texts = [cr.replay(number, 40, maze=MAZE, **rules) for number in range(99)]
    assert game.play(cr.Streams(texts))["score"].tolist() == want["score"].tolist()


def test_a_policy_is_read_by_its_labels():
    game = cr.Automaton.from_maze(MAZE, until="goal")
    policy = np.random.default_rng(1).random((len(game), 4))
    frame = pd.DataFrame(policy, columns=list("EWNS"))[list("SNWE")][::-1]
    want = game.simulate(99, 30, weights=policy)
    for weights in (frame, pd.DataFrame(policy), policy.tolist(), dict(frame.items())):
        assert game.simulate(99, 30, weights=weights) == want
    shards = [game.simulate(99, 30, weights=policy, shard=(i, 2)) for i in (1, 2)]
    assert cr.merge(shards) == want != game.simulate(99, 30)
    with pytest.raises(ValueError, match="another run"):
        cr.merge([shards[0], game.simulate(99, 30, weights=policy[::-1], shard=(2, 2))])
    named = pd.DataFrame(game.table, columns=list("EWNS"))[list("NESW")]
    assert np.array_equal(cr.Automaton.from_table(named).table, game.table)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: cr.Automaton.from_table([[0], [2]]), ValueError, r"table\[1, 0\]"),
        (lambda: cr.Automaton.from_table([[0.0]]), TypeError, "integers"),
        (lambda: cr.Automaton.from_table([[0]], goals=[0]), TypeError, "boolean"),
        (lambda: cr.Automaton.from_table(np.broadcast_to(0, (2**30, 4))), ValueError, "rows"),
        (lambda: cr.Automaton(0, min, moves=range(256)), ValueError, "255"),
        (lambda: ruin().values(weights=np.eye(11, 2)), ValueError, "row 2"),
        (lambda: ruin().values(weights={"E": 1}), ValueError, "key 'E'"),
        (lambda: ruin().exact(no_reverse=True), ValueError, "four rolls"),
        (lambda: ruin().play("EW"), TypeError, "four rolls"),
        (lambda: ruin().play([0], start=11), ValueError, "start"),
        (lambda: ruin().distribution("steps", 1), ValueError, "length"),
    ],
)
def test_refusals_name_their_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("texts", [["NE", "", "SWWn" * 9000], ["NE", "12", "up, left"], [""]])
def test_a_column_of_strings_is_read_as_a_list_is(texts):
    want = [cr.net_rotation(text).index for text in texts]
    padded = ["x", *texts]
    for column in (
        pd.Series(padded, dtype="string[pyarrow]")[1:],
        pd.Series(texts, dtype=pd.ArrowDtype(pa.string())),
        pd.Series(texts, dtype=object),
        pd.Series(texts, dtype="category"),
        pa.array(padded)[1:],
        pa.chunked_array([texts[:1], texts[1:]], pa.string()),
    ):
        assert cr.net_rotation(cr.Streams(column)).tolist() == want
    with pytest.raises(ValueError, match=r"streams\[1\]"):
        cr.Streams(pa.array(["N" * 2**14, "E1"]))
    with pytest.raises(TypeError, match=r"moves\[1\]"):
        cr.Streams(pa.array(["N", None]))


def test_a_summary_has_means_and_their_errors():
    options = {"until": "top=6", "score": "top"}
    games, got = cr.simulate(999, 4, each=True, **options), cr.simulate(999, 4, **options).summary()
    for key in ("finished", "score"):
        assert got[key] == pytest.approx(games[key].mean())
        assert got[f"{key}_se"] == pytest.approx(games[key].std(ddof=1) / 999**0.5)
    assert math.isnan(got["length"])
    tops = {f"top_{label}": float(label == 6) for label in range(1, 7)}
    want = {"finished": 1, "played": 6, "length": 6, **tops}
    assert cr.exact(until="top=6").summary() == pytest.approx(want)


def test_the_recipe_for_policy_iteration_ends_in_the_best_policy_that_finishes(manual):
    best_policy = manual("docs/python.md", "def best_policy")["best_policy"]
    game = cr.Automaton.from_maze(["S...", ".#..", "...G"], until="goal,top=6")
    assert best_policy(game, 0)[1][0] == pytest.approx(game.solve().cost)
    # Most moves are free, so going round in circles ties with the best way.
    rng = np.random.default_rng(2)
    for _ in range(20):
        table = np.c_[rng.integers(-1, 12, (12, 2)), np.arange(1, 13) % 12]
        game = cr.Automaton.from_table(
            table, goals=np.arange(12) == 11, scores=rng.integers(0, 5, 12) // 3
        )
        policy, costs = best_policy(game, 0, "score")
        assert game.values(weights=policy)["finished"] == pytest.approx(1)
        assert costs[0] == pytest.approx(game.solve().cost, abs=1e-6)
