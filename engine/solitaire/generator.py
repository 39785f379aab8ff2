"""Seeded puzzles, made by playing backwards and graded by the chance of winning blindly."""

import random

import numpy as np

from engine.solitaire.batch import Batch, jumps_of
from engine.solitaire.board import Board, cells_in
from engine.solitaire.fewest import shortest_line
from engine.solitaire.goal import Goal
from engine.solitaire.oracles import explore_if_small
from engine.solitaire.position import Position
from engine.solitaire.search import Deadline, Explored
from engine.solitaire.solution import Line


def generate_position(
    board: Board, pieces: range, chances: tuple[float, float], seed: str
) -> tuple[Position, Line]:
    """A position whose `blind_chance` is within `chances`, and a shortest solution."""
    goal, rng = Goal.parse(board), random.Random(seed)
    while True:
        position = _played_backwards(board, goal, pieces[_below(len(pieces), rng)], rng)
        explored = explore_if_small(position) if position.count in pieces else None
        if explored and chances[0] <= blind_chance(explored, goal) < chances[1]:
            line = shortest_line(position, explored.best_line(goal), goal, None, Deadline())[0]
            return position, line


def blind_chance(explored: Explored, goal: Goal) -> float:
    """How often a player wins who picks every jump at random."""
    jumps = jumps_of(explored.start.board)
    later: Batch = explored.levels[-1]
    chances = np.array([goal.is_met(pieces) for pieces in later.tolist()], dtype=np.float64)
    for level in reversed(explored.levels[:-1]):
        origins, made = jumps.legal(level)
        after = later.searchsorted(level[origins] ^ jumps.cells[made])
        choices = np.bincount(origins, minlength=len(level))
        chances = np.bincount(origins, chances[after], len(level)) / np.maximum(choices, 1)
        later = level
    return float(chances[0])


def _played_backwards(board: Board, goal: Goal, count: int, rng: random.Random) -> Position:
    finishes = cells_in(goal.cells)
    pieces = 1 << finishes[_below(len(finishes), rng)]
    while pieces.bit_count() < count and (jumps := jumps_of(board).into(pieces)):
        pieces ^= jumps[_below(len(jumps), rng)].cells
    return Position(board, pieces)


def _below(count: int, rng: random.Random) -> int:
    # Of the generator's methods only random() is promised to stay the same in later Pythons.
    return int(rng.random() * count)
