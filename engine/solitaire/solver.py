"""The engine's front door: picks the way to an answer that suits the position."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import TypeVar

from engine.errors import PegsightError
from engine.solitaire.beam import PROOF_PIECES, beam, widen, widths
from engine.solitaire.bitmap import Progress
from engine.solitaire.board import ENGLISH, Cell, Jump, Pieces
from engine.solitaire.classes import fewest_possible, possible_finishes
from engine.solitaire.counting import count_lines
from engine.solitaire.fewest import shortest_line
from engine.solitaire.goal import ANYWHERE, Goal
from engine.solitaire.lines import best_line, rest_of, winning_line
from engine.solitaire.moves import moves_of
from engine.solitaire.oracles import (
    ClassOracle,
    Oracle,
    SearchOracle,
    TableOracle,
    explore_if_small,
    table_for,
)
from engine.solitaire.position import Position
from engine.solitaire.reasons import why_lost
from engine.solitaire.search import MAX_WIDTH, Deadline, Explored, OutOfReachError
from engine.solitaire.solution import (
    DEFAULT_TIME_LIMIT,
    MAX_TIME_LIMIT,
    Line,
    Mistake,
    Solution,
    Verdict,
)
from engine.solitaire.tables import TableStore

__all__ = ["DEFAULT_TIME_LIMIT", "MAX_TIME_LIMIT", "Solver"]

_Key = TypeVar("_Key")

_GLANCE = 512  # a beam that takes some milliseconds
_CHEAPER_THAN_A_TABLE = 1 << 15
_FINISH_WIDTH_PER_SECOND = 2500  # of the time limit, for a best finish with no hope of a proof


class Solver:
    """Answers questions about positions. A goal of `None` is the board's usual one.

    Time limits are in seconds, and leave out the building of a table.
    """

    def __init__(self, tables: TableStore, progress: Progress | None = None) -> None:
        self.tables = tables
        self._progress = progress or (lambda done: None)

    def solve(
        self,
        position: Position,
        goal: Goal | None = None,
        *,
        fewest_moves: bool = False,
        time_limit: float = DEFAULT_TIME_LIMIT,
        last: Cell | None = None,
        following: Sequence[Jump] = (),
    ) -> Solution:
        """`last` is where the last jump ended, and `following` a line to keep to if it wins."""
        goal, deadline = goal or Goal.parse(position.board), _deadline(time_limit)
        if line := rest_of(following, position, goal):
            solution = Solution(position, goal, True, line, proved=True)
        else:
            solution = self._best(position, goal, last, deadline)
        return self._shortened(solution, deadline) if fewest_moves and solution.proved else solution

    def verdict(
        self,
        position: Position,
        goal: Goal | None = None,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> Verdict:
        return self._verdict(position, goal or Goal.parse(position.board), _deadline(time_limit))

    def mark_jumps(
        self,
        position: Position,
        goal: Goal | None = None,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> dict[Jump, Verdict]:
        """The verdict after each legal jump."""
        goal, deadline = goal or Goal.parse(position.board), _deadline(time_limit)
        with self._oracle(position, goal, deadline) as oracle:
            if oracle:
                return {j: oracle.wins(position.pieces ^ j.cells) for j in position.legal_jumps()}
        return _searched({j: position.after(j) for j in position.legal_jumps()}, goal, deadline)

    def count_solutions(
        self,
        position: Position,
        goal: Goal | None = None,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> int | None:
        """The orders of jumps that reach the goal, or `None` if there are too many to count."""
        goal, deadline = goal or Goal.parse(position.board), _deadline(time_limit)
        with suppress(OutOfReachError), self._table(position, goal, deadline) as table:
            return count_lines(position, goal, table, deadline)
        return None

    def find_mistake(
        self,
        position: Position,
        played: Sequence[Jump],
        goal: Goal | None = None,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> Mistake | None:
        """Which of the jumps that led to `position` lost the game, if one is proved to have."""
        goal, deadline = goal or Goal.parse(position.board), _deadline(time_limit)
        for index in range(len(played), -1, -1):  # from the end, where proofs are cheapest
            earlier = position.before_all(played[index:])
            verdict = self._verdict(earlier, goal, deadline)
            if verdict and index < len(played):
                better = self._best(earlier, goal, None, _deadline(time_limit)).jump
                number = len(moves_of(played[: index + 1]))
                return better and Mistake(index, number, played[index], better)
            if verdict is not False:
                break
        return None

    def prepare(self, position: Position, goal: Goal | None = None) -> None:
        """Build now the table that this position will need, if any."""
        with self._oracle(position, goal or Goal.parse(position.board), Deadline()):
            pass

    def has_quick_verdict(self, position: Position, goal: Goal) -> bool:
        """Whether the verdict needs neither a new table nor a long search."""
        finishes = _finishes(position, goal)
        return not finishes or self._has_table(position, finishes) or self.is_small(position)

    @staticmethod
    def is_small(position: Position) -> bool:
        """Whether every question about the position is answered in a moment, with no table."""
        return explore_if_small(position) is not None

    def _has_table(self, position: Position, finishes: Pieces) -> bool:
        return position.board == ENGLISH and self.tables.is_ready(table_for(finishes)[0])

    @contextmanager
    def _oracle(
        self, position: Position, goal: Goal, deadline: Deadline
    ) -> Iterator[Oracle | None]:
        """Exact for English and small positions; `None` where only a search can tell."""
        finishes = _finishes(position, goal)
        if not finishes:
            yield ClassOracle()
        elif not self._has_table(position, finishes) and (small := explore_if_small(position)):
            yield SearchOracle(small, small.wins(goal))
        elif position.board == ENGLISH:
            table_finishes, turn = table_for(finishes)
            with ExitStack() as opened:
                with deadline.paused():
                    table = opened.enter_context(self.tables.open(table_finishes, self._progress))
                yield TableOracle(table, turn, goal)
        else:
            yield None

    @contextmanager
    def _table(
        self, position: Position, goal: Goal, deadline: Deadline
    ) -> Iterator[TableOracle | None]:
        """To prune a search with, where there is one and it is worth loading."""
        if self.is_small(position):
            yield None
            return
        with self._oracle(position, goal, deadline) as oracle:
            yield oracle if isinstance(oracle, TableOracle) else None

    def _verdict(self, position: Position, goal: Goal, deadline: Deadline) -> Verdict:
        with self._oracle(position, goal, deadline) as oracle:
            if oracle:
                return oracle.wins(position.pieces)
        return _searched({0: position}, goal, deadline)[0]

    def _best(
        self, position: Position, goal: Goal, last: Cell | None, deadline: Deadline
    ) -> Solution:
        with self._oracle(position, goal, deadline) as oracle:
            if oracle and oracle.wins(position.pieces):
                return Solution(position, goal, True, winning_line(position, oracle, last), True)
        if oracle:
            return self._best_finish(position, goal, last, deadline)
        if line := _carried_on(position, goal, last):
            return Solution(position, goal, True, line, proved=True)
        explored = widen(position, goal, deadline)
        won = bool(explored.wins(goal))
        if explored.exhaustive and not won:
            return _lost(explored, goal, last, proved=True)
        return Solution(position, goal, won or None, best_line(explored, goal, last), proved=won)

    def _best_finish(
        self, position: Position, goal: Goal, last: Cell | None, deadline: Deadline
    ) -> Solution:
        """For a position that is known to be lost."""
        if small := explore_if_small(position):
            return _lost(small, goal, last, proved=True)
        anywhere = Goal.parse(position.board, ANYWHERE)
        fewest = fewest_possible(position.board, position.pieces)
        if fewest == 1 and position.board == ENGLISH:
            if not self.has_quick_verdict(position, anywhere):
                found = widen(position, anywhere, deadline, widest=_CHEAPER_THAN_A_TABLE)
                if found.fewest_pieces == 1 or found.exhaustive:
                    return _lost(found, goal, last, proved=True)
            with self._oracle(position, anywhere, deadline) as oracle:
                if oracle and oracle.wins(position.pieces):
                    line = winning_line(position, oracle, last)
                    reason = why_lost(position, goal, None)
                    return Solution(position, goal, False, line, True, reason)
            fewest = 2
        widest = MAX_WIDTH
        if position.count > PROOF_PIECES:
            widest = min(max(round(deadline.seconds * _FINISH_WIDTH_PER_SECOND), _GLANCE), widest)
        explored = widen(position, anywhere, deadline, enough=fewest, widest=widest)
        return _lost(explored, goal, last, explored.exhaustive or explored.fewest_pieces == fewest)

    def _shortened(self, solution: Solution, deadline: Deadline) -> Solution:
        position = solution.position
        goal = solution.goal if solution.winnable else Goal.parse(position.board, ANYWHERE)
        with ExitStack() as opened:
            table = None
            if solution.pieces_left == 1:
                table = opened.enter_context(self._table(position, goal, deadline))
            line, proved = shortest_line(position, solution.jumps, goal, table, deadline)
        return replace(solution, jumps=line, proved=proved)


def _deadline(time_limit: float) -> Deadline:
    if not 0 <= time_limit <= MAX_TIME_LIMIT:
        message = f"The time limit must be between 0 and {MAX_TIME_LIMIT:g} seconds."
        raise PegsightError("bad_time_limit", message)
    return Deadline(time_limit)


def _finishes(position: Position, goal: Goal) -> Pieces:
    return goal.cells & possible_finishes(position.board, position.pieces)


def _lost(explored: Explored, goal: Goal, last: Cell | None, proved: bool) -> Solution:
    line, reason = best_line(explored, goal, last), why_lost(explored.start, goal, explored)
    return Solution(explored.start, goal, False, line, proved, reason)


def _carried_on(position: Position, goal: Goal, last: Cell | None) -> Line:
    """A win that begins with the piece on `last`, if a glance finds one."""
    for jump in position.legal_jumps():
        if jump.start == last:
            glance = widen(position.after(jump), goal, Deadline(), widest=_GLANCE)
            if glance.wins(goal):
                return (jump, *best_line(glance, goal, jump.end))
    return ()


def _searched(
    positions: dict[_Key, Position], goal: Goal, deadline: Deadline
) -> dict[_Key, Verdict]:
    """Widens the searches in step, so that a hard position does not starve the easy ones."""
    verdicts: dict[_Key, Verdict] = dict.fromkeys(positions)
    with suppress(OutOfReachError):
        for step in zip(*map(widths, positions.values()), strict=True):
            for (key, position), width in zip(positions.items(), step, strict=True):
                if verdicts[key] is None:
                    explored = beam(position, goal, width, deadline)
                    if explored.wins(goal) or explored.exhaustive:
                        verdicts[key] = bool(explored.wins(goal))
    return verdicts
