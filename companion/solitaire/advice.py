"""From a position to everything that a player is told about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from companion.storage.home import cache_folder
from engine.solitaire.bitmap import Progress
from engine.solitaire.board import Board, Cell, Jump
from engine.solitaire.finish import check_finish
from engine.solitaire.goal import Goal
from engine.solitaire.moves import format_jump
from engine.solitaire.position import Position
from engine.solitaire.solution import DEFAULT_TIME_LIMIT, Mistake, Solution, Verdict
from engine.solitaire.solver import Solver
from engine.solitaire.tables import TableStore

# On a large board a losing jump is seldom proved so, and would use up any time that it is given.
_SHARE_FOR_EXTRAS = 0.1


@dataclass(frozen=True)
class Advice:
    solution: Solution
    marks: dict[Jump, Verdict]  # every legal jump: does it keep the win?
    mistake: Mistake | None = None

    @property
    def message(self) -> str:
        solution, board = self.solution, self.solution.position.board
        sentences = [describe_verdict(solution)]
        if self.mistake:
            sentences.append(describe_mistake(board, self.mistake))
        if solution.jump:
            start, over, end = (board.cell_names[cell] for cell in solution.jump)
            lead = "Jump" if solution.winnable else "For that finish, jump"
            sentences.append(f"{lead} {start} over {over} to {end}.")
        return " ".join(sentences)


def solver(progress: Progress | None = None) -> Solver:
    """A solver that keeps its tables in the user's cache folder."""
    return Solver(_tables(cache_folder() / "tables"), progress)


@lru_cache(maxsize=1)
def _tables(folder: Path) -> TableStore:
    return TableStore(folder)


def advise(
    position: Position,
    goal: Goal | None = None,
    *,
    played: Sequence[Jump] = (),
    following: Sequence[Jump] = (),
    fewest_moves: bool = False,
    marked: bool = True,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Progress | None = None,
) -> Advice:
    """`played` are the jumps that led to the position; `following` is an earlier advice's line.

    Unless `marked`, no time is spent on the verdicts of the other jumps.
    """
    engine, for_extras = solver(progress), time_limit * _SHARE_FOR_EXTRAS
    solution = engine.solve(
        position,
        goal,
        fewest_moves=fewest_moves,
        time_limit=time_limit,
        last=played[-1].end if played else None,
        following=following,
    )
    if solution.winnable is False:
        mistake = engine.find_mistake(position, played, goal, time_limit=for_extras)
        return Advice(solution, dict.fromkeys(position.legal_jumps(), False), mistake)
    marks = engine.mark_jumps(position, goal, time_limit=for_extras if marked else 0)
    if solution.winnable and solution.jump:
        marks[solution.jump] = True
    return Advice(solution, marks)


def is_quick(
    position: Position,
    goal: Goal | None = None,
    *,
    played: Sequence[Jump] = (),
    fewest_moves: bool = False,
) -> bool:
    """Whether `advise` takes only a moment, so that a server need not hand it to a worker."""
    engine, goal = solver(), goal or Goal.parse(position.board)
    if not engine.has_quick_verdict(position, goal):
        return False
    if engine.verdict(position, goal):
        return not fewest_moves or engine.is_small(position)
    return engine.is_small(position) and engine.has_quick_verdict(position.before_all(played), goal)


def describe_verdict(solution: Solution) -> str:
    if solution.winnable:
        if solution.jumps:
            return "Still winnable."
        return check_finish(solution.position, solution.goal).message
    if solution.reason is None:
        return f"Don't know: the search gave out before a win or a proof. {_best_finish(solution)}"
    if not solution.position.pieces:
        return solution.reason.message
    if not solution.jumps:
        return f"Lost. {check_finish(solution.position, solution.goal).message}"
    return f"Lost. {solution.reason.message} {_best_finish(solution)}"


def describe_mistake(board: Board, mistake: Mistake) -> str:
    jump, better = format_jump(board, mistake.jump), format_jump(board, mistake.better)
    return f"Move {mistake.move_number} lost the game with {jump}; {better} kept the win."


def describe_doubts(position: Position, unsure: Sequence[Cell]) -> str:
    return f"This answer depends on cells that I am unsure of: {_as_taken(position, unsure)}."


def describe_suspects(position: Position, suspects: Sequence[Cell]) -> str:
    return (
        "No legal play from a start that suits this goal leads here, so a cell may be misread, "
        f"or a move went wrong. Look at {_as_taken(position, suspects)}. If they are right:"
    )


def _as_taken(position: Position, cells: Sequence[Cell]) -> str:
    names = position.board.cell_names
    return ", ".join(
        f"{names[cell]} ({'a piece' if position.has(cell) else 'empty'})" for cell in cells
    )


def _best_finish(solution: Solution) -> str:
    finish = solution.finish
    if finish.count == 1:
        return f"The best finish leaves one piece, on {finish.board.names_of(finish.pieces)[0]}."
    return f"The best finish{'' if solution.proved else ' found'} leaves {finish.count} pieces."
