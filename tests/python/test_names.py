"""Every library's names are read or refused alike, and the advice of each refusal works."""

import io
import itertools
import re
from collections import namedtuple

import cuberoll as cr
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pytest
import xarray as xr


def data_array(columns):
    values = np.array(list(columns.values())).T
    return xr.DataArray(values, dims=("item", "part"), coords={"part": list(columns)})


def dataset(columns):
    return xr.Dataset({name: ("item", column) for name, column in columns.items()})


def rows_of(make):
    return lambda columns: [make(row) for row in pd.DataFrame(columns).to_dict("records")]


def named_tuple(entries):
    return namedtuple("Entries", entries)(**entries)


def labelled_vector(entries):
    return xr.DataArray(list(entries.values()), dims="part", coords={"part": list(entries)})


def struct(columns):
    return pl.DataFrame(columns).to_struct()


def nullable(columns):
    return pd.DataFrame(columns).convert_dtypes()


FRAMES = [pd.DataFrame, nullable, pl.DataFrame, pa.table, pa.record_batch, data_array]
ROWS = [dict, pd.Series, named_tuple, labelled_vector]
TABLES = [*FRAMES, struct, dict, dataset, *map(rows_of, ROWS)]
READERS = [pd.read_csv, pl.read_csv, pyarrow.csv.read_csv]

QUATERNIONS = {"w": [1.0, 0.7, 0, 1], "x": [0.0, 0, 1, 0], "y": [0.0] * 4, "z": [0.0, 0.7, 0, 0]}
TABLE = {"N": [1, 2, 2], "S": [0, 0, 1], "E": [0, 1, 2], "W": [-1, 1, 2]}
IN_ORDER, GOALS = np.array([TABLE[move] for move in "EWNS"]).T, [False, False, True]
LINE = cr.Automaton.from_table(IN_ORDER, goals=GOALS)
POLICY = {"N": [3.0, 1, 1], "S": [1.0, 2, 1], "W": [0.0, 5, 1]}
LENGTH = LINE.exact(weights=[[0, 0, 3, 1], [0, 5, 1, 2], [0, 1, 1, 1]]).summary()["length"]


def advised(call, value, pattern, **names):
    """The value of the code that the refusal of `call(value)` advises."""
    with pytest.raises(ValueError, match=pattern) as refusal:
        call(value)
    code = re.search(pattern, str(refusal.value))[1]
    return eval(code, {"pandas": pd, "polars": pl, "pyarrow": pa} | names)


@pytest.mark.parametrize("table", TABLES)
def test_quaternions_and_vectors_are_read_in_any_order(table):
    spellings = itertools.cycle([str, str.upper, "q{}".format, "pose_{}_raw".format])
    for order, spell in zip(itertools.permutations("wxyz"), spellings, strict=False):
        given = table({spell(part): QUATERNIONS[part] for part in order})
        for scalar_first in (False, True):
            assert cr.nearest(given, scalar_first)[0].tolist() == [0, 2, 23, 0]
    assert cr.apply(2, table({"z": [3], "x": [1], "y": [2]})).tolist() == [[-2, 1, 3]]
    for names in ("abcd", "xyz", "twxyz", ["q0", "q1", "q2", "q3"], ["w", "x", "y", "X"]):
        with pytest.raises(ValueError, match="select or rename"):
            cr.nearest(table({name: [1.0, 2.0] for name in names}))


@pytest.mark.parametrize("row", ROWS)
def test_one_row_is_read_by_its_names(row):
    assert cr.nearest(row({"w": 1.0, "x": 0.0, "y": 0.0, "z": 0.0}))[0] == 0
    assert cr.apply(2, row({"z": 3, "y": 2, "x": 1})).tolist() == [-2, 1, 3]
    assert cr.route(["...", "..G"], start=row({"column": 2, "row": 0})).moves == "S"
    weights = row({"S": 4, "north": 3, "E": 1})
    assert cr.replay(0, 99, weights=weights) == cr.replay(0, 99, weights=[1, 0, 3, 4])
    assert LINE.exact(weights=weights) == LINE.exact(weights=[1, 0, 3, 4])
    die = row(dict(zip(["front", "back", "up", "down", "left", "right"], "FBUDLR", strict=True)))
    assert cr.labels(0, "top", die) == "U"
    assert cr.exact(until=row({"top": 6})) == cr.exact(until="top=6")
    sizes, axes = row({"z": 4, "y": 3, "x": 2}), row({"z": 0, "y": 1, "x": 2})
    assert np.array_equal(cr.Rotation(5).placement(sizes), cr.Rotation(5).placement((2, 3, 4)))
    assert cr.turn(np.zeros((2, 3, 4)), 2, axes).shape == (2, 4, 3)


def test_a_quaternion_of_another_library_is_read_by_its_attributes():
    class Quaternion(list):
        w, x, y, z = (property(lambda self, i=i: self[i]) for i in range(4))

    assert cr.nearest([Quaternion([1, 0, 0, 0]), Quaternion([1, 0, 0, 1])])[0].tolist() == [0, 2]


def test_a_matrix_is_read_by_its_rows_and_columns():
    for r in cr.ROTATIONS:
        matrix = pd.DataFrame(r.matrix, list("xyz"), list("xyz")).loc[list("yzx"), list("zyx")]
        assert cr.Rotation.from_matrix(matrix) == r and cr.nearest(matrix)[0] == r.index


@pytest.mark.parametrize("table", TABLES)
def test_a_policy_is_read_by_its_moves(table):
    assert LINE.exact(weights=table(POLICY)).summary()["length"] == LENGTH
    with pytest.raises(ValueError, match="each move once"):
        LINE.exact(weights=table(POLICY | {"other": [1.0] * 3}))


@pytest.mark.parametrize("frame", FRAMES)
def test_a_table_is_read_by_its_moves(frame):
    assert np.array_equal(cr.Automaton.from_table(frame(TABLE)).table, IN_ORDER)
    named = cr.Automaton.from_table(frame({"wait": [0, 1, 2], "go": [1, 2, 2]}), goals=GOALS)
    assert named.solve().moves == ["go", "go"]
    hurry = frame({"go": [1] * 3, "wait": [0] * 3})
    assert named.exact(weights=hurry).summary()["length"] == pytest.approx(2)
    with pytest.raises(ValueError, match="each move once"):
        cr.Automaton.from_table(frame(dict(zip("abcd", TABLE.values(), strict=True))))


def test_made_up_names_are_read_by_place():
    for frame in (pd.DataFrame(IN_ORDER), pl.DataFrame(IN_ORDER), xr.DataArray(IN_ORDER)):
        assert np.array_equal(cr.Automaton.from_table(frame).table, IN_ORDER)
    two = cr.Automaton.from_table(pd.DataFrame(IN_ORDER[:, :2])[[1, 0]])
    assert two.moves == [0, 1] and np.array_equal(two.table, IN_ORDER[:, :2])


def test_rows_are_read_by_their_state_numbers():
    backwards, mixed = pd.DataFrame(POLICY)[::-1], pd.DataFrame(POLICY).iloc[[1, 2, 0]]
    for policy in (backwards, pa.table(backwards), xr.DataArray(mixed), mixed.to_xarray()):
        assert LINE.exact(weights=policy).summary()["length"] == LENGTH
    goals = pd.Series(GOALS)[::-1]
    for given in (goals, xr.DataArray(goals)):
        assert cr.Automaton.from_table(IN_ORDER, goals=given).goals.tolist() == GOALS


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_column_of_state_numbers_becomes_the_index_as_advised(frame):
    shuffled = pd.DataFrame(POLICY).rename_axis("state").reset_index().iloc[[1, 2, 0]]
    given = frame(shuffled.to_dict("list"))
    policy = advised(lambda value: LINE.exact(weights=value), given, "pass (.*)", weights=given)
    assert LINE.exact(weights=policy).summary()["length"] == LENGTH


def cost(grid):
    return cr.route(grid, cells="weights", start=(0, 0), end=(2, 2)).cost


def top(board):
    return cr.exchange(board, (0, 0), "SEEN").board.tolist()


@pytest.mark.parametrize("read_csv", READERS)
@pytest.mark.parametrize(
    ("call", "text"),
    [
        (cr.route, ".,.,.\nS,#,G\n.,#,.\n"),
        (cr.paint, "S,#,#\n.,.,#\nE,#,#\n"),
        (cost, "5,5,7\n1,9,3\n2,2,2\n"),
        (top, "5,5,-7\n1,9,3\n2,2,2\n"),
    ],
)
def test_a_lost_first_row_is_refused_with_the_call_that_keeps_it(read_csv, call, text):
    lost, file = read_csv(io.BytesIO(text.encode())), io.BytesIO(text.encode())
    cells = [[c if c in ".#SGE" else int(c) for c in row.split(",")] for row in text.split()]
    assert call(advised(call, lost, "read the file with (.*)", file=file)) == call(cells)


@pytest.mark.parametrize("read_csv", READERS)
@pytest.mark.parametrize("columns", [None, list("abc")])
@pytest.mark.parametrize("index_name", [None, "id"])
def test_a_saved_index_is_refused_with_the_call_that_drops_it(read_csv, columns, index_name):
    cells = [[5, 5, 7], [1, 9, 3], [2, 2, 2]]
    text = pd.DataFrame(cells, columns=columns).rename_axis(index_name).to_csv().encode()
    given = read_csv(io.BytesIO(text))
    for call in (cost, top):
        names = {"grid": given, "board": given, "file": io.BytesIO(text)}
        assert call(advised(call, given, "pass (.*?)(, or|$)", **names)) == call(cells)


def test_other_ways_to_lose_cells_are_refused():
    text = ".;.;.\nS;#;G\n.;#;.\n"
    with pytest.raises(ValueError, match="text of its file, or give the file's separator"):
        cr.route(pd.read_csv(io.StringIO(text)))
    assert cr.route(pd.read_csv(io.StringIO(text), header=None, sep=";")) == cr.route(text)
    for text in (".,.,.\nS,#,G\n.,#,.\n", "5,5,7\n1,9,3\n2,2,2\n"):
        with pytest.raises(ValueError, match="the index"):
            cr.route(pd.read_csv(io.StringIO(text), header=None, index_col=0))
    flipped = pd.DataFrame([list("S."), list("#G")])[::-1]
    with pytest.raises(ValueError, match="index=False"):
        cr.route(list(flipped.itertuples()))
    assert cr.route(flipped).moves == cr.route(list(flipped.itertuples(False))).moves == "EN"


@pytest.mark.parametrize(
    "numbers",
    [
        pd.Series([1, 3], dtype=object),
        pd.Series([1, 3], dtype="Int64"),
        pd.Series([1, 3], dtype="category"),
        pd.DataFrame([[1, 3]], dtype=object),
        pd.Index([1, 3]),
        pl.Series([1, 3]),
        pl.DataFrame({"move": [1, 3]}),
        pa.array([1, 3]),
        pa.chunked_array([[1, 3]]),
        pa.table({"move": [1, 3]}),
        pa.record_batch({"move": [1, 3]}),
        xr.DataArray([1, 3]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_column_of_numbers_is_not_taken_for_moves(numbers):
    calls = [cr.net_rotation, cr.trace, cr.Streams, LINE.play, cr.Rotation(0).roll]
    for call in (*calls, lambda moves: cr.roll_each([0, 0], moves)):
        with pytest.raises(TypeError, match=r"two things|the one that holds"):
            call(numbers)
    assert cr.net_rotation("1 3") == cr.net_rotation(np.array([0, 2])) == cr.net_rotation("EN")


def test_streams_take_a_column_of_text_and_no_other():
    for column in (pd.Series, pl.Series, pa.array, xr.DataArray):
        assert cr.Streams(column(["NE", "", "S"])).offsets.tolist() == [0, 2, 2, 3]
    for column in (pd.Series, pl.Series, pa.array):
        with pytest.raises(TypeError, match="two things"):
            cr.Streams(column([[1, 3], [2]]))
    with pytest.raises(TypeError, match="the one that holds"):
        cr.Streams(pd.DataFrame({"game": ["1"], "moves": ["3"]}))


DICE, BOARD = pd.Series([0, 1]), np.arange(4).reshape(2, 2)


@pytest.mark.parametrize(
    ("call", "first", "second"),
    [
        (cr.compose, DICE, DICE + 5),
        (cr.apply, DICE, pd.DataFrame({"x": [1, 2], "y": 3, "z": 4})),
        (cr.roll_each, DICE, pd.Series(["E", "N"])),
        (LINE.step, DICE, pd.Series(["E", "N"])),
        (lambda at, moves: LINE.play(cr.Streams(moves), at)["state"], DICE, pd.Series(["E", "N"])),
        (
            lambda moves, at: cr.exchange(BOARD, at, cr.Streams(moves)).position,
            pd.Series(["E", "N"]),
            pd.DataFrame({"column": [0, 1], "row": [0, 1]}),
        ),
        (
            lambda array, r: cr.turn(array, r, (1, 2, 3)),
            xr.DataArray(np.arange(16).reshape(2, 2, 2, 2), coords={"dim_0": [0, 1]}),
            DICE,
        ),
    ],
)
def test_items_are_not_paired_against_their_labels(call, first, second):
    with pytest.raises(ValueError, match="align them"):
        call(first, second[::-1])
    assert np.array_equal(call(first, second[::-1].sort_index()), call(first, second))


def test_named_axes_must_stand_where_they_are_read():
    cube = np.arange(24).reshape(2, 3, 4)
    volume = xr.DataArray(cube.T, dims=("z", "y", "x"))
    for call in (cr.canonical, cr.symmetries, lambda array: cr.turn(array, 5)):
        with pytest.raises(ValueError, match="end with x, y, z"):
            call(volume)
        assert np.array_equal(call(volume.transpose("x", "y", "z"))[0], call(cube)[0])
    assert np.array_equal(cr.turn(volume, 5, axes=(2, 1, 0)), cr.turn(cube, 5).T)
    field = xr.DataArray(np.ones((3, 1, 1, 1)), coords={"dim_0": list("zyx")})
    with pytest.raises(ValueError, match="in the order x, y, z"):
        cr.turn(field, 2, (1, 2, 3), components=0)
    turned = cr.turn(field.sel(dim_0=list("xyz")), 2, (1, 2, 3), components=0)
    assert turned.ravel().tolist() == [-1, 1, 1]
    for call, value in [
        (cr.nearest, pd.DataFrame(QUATERNIONS).T),
        (cr.route, xr.DataArray([list("S."), list("#G")], dims=("column", "row"))),
        (cr.Automaton.from_table, xr.DataArray(np.zeros((2, 2), int), dims=("move", "state"))),
    ]:
        with pytest.raises(ValueError, match="transpose it"):
            call(value)
        assert call(value.T)
    along, across = (xr.DataArray([0, 1], dims=name) for name in ("time", "die"))
    with pytest.raises(ValueError, match="names of axes"):
        cr.compose(along, across)
    assert cr.compose(*xr.broadcast(along, across)).shape == (2, 2)


@pytest.mark.parametrize("read_csv", [pd.read_csv, pl.read_csv])
@pytest.mark.parametrize(
    ("call", "lines"),
    [
        (cr.net_rotation, ["E", "N", "W"]),
        (lambda games: cr.net_rotation(cr.Streams(games)).tolist(), ["EN", "NN", "W"]),
        (lambda rows: cr.route(rows).cells, ["....", "S..G"]),
    ],
)
def test_a_first_line_that_became_the_name_of_a_column_is_refused(read_csv, call, lines):
    def only_column(frame):
        return frame[frame.columns[0]]

    text = "\n".join(lines).encode()
    with pytest.raises(ValueError, match="read the file with") as refusal:
        call(only_column(read_csv(io.BytesIO(text))))
    advice = re.search("read the file with (.*), or", str(refusal.value))[1]
    whole = eval(advice, {"pandas": pd, "polars": pl, "file": io.BytesIO(text)})
    assert call(only_column(whole)) == call(lines)
    for title in (b"moves\n", b"up\n"):
        assert call(only_column(read_csv(io.BytesIO(title + text)))) == call(lines)


def test_names_in_a_second_coordinate_are_refused_until_they_are_the_index():
    values = xr.DataArray([1.0, 0, 0, 0], {"q": range(4), "part": ("q", list("wxyz"))}, "q")
    with pytest.raises(ValueError, match=re.escape("pass values.swap_dims({'q': 'part'})")):
        cr.nearest(values)
    assert cr.nearest(values.swap_dims({"q": "part"}))[0] == 0


def test_a_named_tuple_of_items_lies_as_a_tuple_does():
    Pair, Swapped = namedtuple("Pair", "one other"), namedtuple("Swapped", "other one")
    cubes = np.arange(16).reshape(2, 2, 2, 2)
    assert np.array_equal(cr.turn(Pair(*cubes), 5, (1, 2, 3)), cr.turn(cubes, 5, (1, 2, 3)))
    assert np.array_equal(cr.canonical(Pair(*cubes))[0], cr.canonical(cubes)[0])
    assert cr.route(Pair(list("SG"), list(".."))).moves == "E"
    assert np.array_equal(cr.compose(Pair(1, 2), Pair(3, 4)), cr.compose([1, 2], [3, 4]))
    with pytest.raises(ValueError, match="align them"):
        cr.compose(Pair(1, 2), Swapped(3, 4))
