"""`pegsight puzzles`"""

import random

import click

from companion.solitaire.records import puzzle_record
from engine.solitaire.board import BOARDS, ENGLISH
from engine.solitaire.goal import Goal
from engine.solitaire.puzzles import LEVELS, MAX_SEED, PUZZLES, Puzzle, generate
from pegsight.drawing import draw_board
from pegsight.terminal import json_option, print_json, say

_MOST_AT_ONCE = 1000


@click.command("puzzles")
@click.option("--board", type=click.Choice(list(BOARDS), case_sensitive=False), help="Only these.")
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="Make up a puzzle in place of the list; on the English board unless --board is given.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED - _MOST_AT_ONCE),
    metavar="N",
    help="Which puzzle to make up.  [default: any]",
)
@click.option(
    "--count", type=click.IntRange(1, _MOST_AT_ONCE), metavar="N", help="How many to make up."
)
@click.option("--solutions", is_flag=True, help="Show the solutions too.")
@json_option
def command(
    board: str | None,
    level: str | None,
    seed: int | None,
    count: int | None,
    solutions: bool,
    as_json: bool,
) -> None:
    """List the puzzles, or make up new ones.

    Any command that takes a position takes a puzzle's name, made up or not.

    \b
    Examples:
      pegsight puzzles --solutions
      pegsight puzzles --level hard --seed 7
      pegsight hint english-hard-7
    """
    if level or count or seed is not None:
        first = random.randrange(1, 100_000) if seed is None else seed
        seeds = range(first, first + (count or 1))
        puzzles = (generate(BOARDS[board or ENGLISH.name], level or "medium", n) for n in seeds)
    else:
        puzzles = (p for p in PUZZLES.values() if board in (None, p.position.board.name))
    for puzzle in puzzles:
        if as_json:
            print_json(puzzle_record(puzzle))
        else:
            _show(puzzle, solutions)


def _show(puzzle: Puzzle, solutions: bool) -> None:
    task = f"Leave one piece {Goal.parse(puzzle.position.board).place}."
    best = f" It can be done in {puzzle.fewest_moves} moves." if puzzle.fewest_moves else ""
    say(puzzle.name, "bold")
    say(task + best.replace(" 1 moves", " one move"))
    if solutions and puzzle.traditional:
        say(f"Traditional: {puzzle.traditional}")
    if solutions and puzzle.shortest not in (None, puzzle.traditional):
        say(f"Shortest: {puzzle.shortest}")
    say(draw_board(puzzle.position))
