"""A die that swaps its faces, and an array turned cell by cell."""

import numpy as np

USUAL = dict(top=1, south=2, east=3, west=4, north=5, bottom=6)
CYCLES = {
    "E": ("top", "east", "bottom", "west"),
    "W": ("top", "west", "bottom", "east"),
    "N": ("top", "north", "bottom", "south"),
    "S": ("top", "south", "bottom", "north"),
}
STEP = {"E": (0, 1), "W": (0, -1), "N": (-1, 0), "S": (1, 0)}


def letters(codes):
    return "".join("EWNS"[code] for code in codes)


def rolled(die, moves):
    for move in moves:
        cycle = CYCLES[move]
        die = die | {cycle[(i + 1) % 4]: die[face] for i, face in enumerate(cycle)}
    return die


def exchange(board, at, moves):
    board, die, tops = np.array(board), dict.fromkeys(USUAL, 0), []
    for move in moves:
        to = (at[0] + STEP[move][0], at[1] + STEP[move][1])
        if 0 <= to[0] < board.shape[0] and 0 <= to[1] < board.shape[1]:
            at, die = to, rolled(die, move)
            if board[at]:
                die["bottom"], board[at] = int(board[at]), 0
            else:
                board[at] = die["bottom"]
            tops.append(die["top"])
    return tops, at, die, board


def turned(array, matrix, axes):
    cells = np.indices(array.shape).reshape(array.ndim, -1)
    moved = cells.copy()
    moved[list(axes)] = matrix @ cells[list(axes)]
    moved -= moved.min(axis=1, keepdims=True)
    result = np.empty(moved.max(axis=1) + 1, array.dtype)
    result[tuple(moved)] = array[tuple(cells)]
    return result
