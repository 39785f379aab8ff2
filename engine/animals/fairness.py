"""Whether a set-up is fair, and the smallest change that evens it, by self-play.

A study is carried out a moment at a time, so that it can share a queue and be dropped. Each moment
reasons from the top again with the games played so far, and then plays the next ones.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from engine.animals.balance import Report, Result, Trial
from engine.animals.game import Game
from engine.animals.position import MAX_STRENGTH, Position, Side, Square
from engine.animals.rules import Rules

Change: TypeAlias = Callable[[Position, Side], Position | None]

NODES = 4000  # with less, what evens two armies is often a blunder that a better player avoids
EVEN_SCORE = (0.4, 0.6)  # a hundred games can tell no finer
GAMES = 100
_PROBE_GAMES = 24
_FEWEST_GAMES = 8
_MOST_CONFIRMED = 3
# Seeds: a change is judged on other games than those that picked it.
_MEASURING, _PROBING, _CONFIRMING = range(3)


@dataclass(frozen=True)
class Measured:
    start: Position
    report: Report

    def score_of(self, side: Side) -> float:
        score = self.report.score.value
        return score if side is self.report.first else 1 - score

    @property
    def is_even(self) -> bool:
        return EVEN_SCORE[0] <= self.report.score.value <= EVEN_SCORE[1]

    @property
    def favourite(self) -> Side:
        return max(Side, key=self.score_of)


class _OutOfTimeError(Exception):
    pass


@dataclass
class Study:
    start: Position
    rules: Rules
    as_it_is: Measured | None = None
    remedy: Measured | None = None
    """For an uneven set-up: the smallest change found to even it, or else the nearest miss."""
    handicap: Measured | None = None
    """For an even one: blue without its weakest animal."""
    progress: float = 0.0
    is_done: bool = False
    _results: dict[Trial, list[Result]] = field(default_factory=dict)
    _deadline: float = 0.0

    @property
    def games(self) -> int:
        return sum(map(len, self._results.values()))

    def advanced(self, seconds: float) -> Study:
        """A copy that has played on for about so long."""
        results = {trial: [*played] for trial, played in self._results.items()}
        study = Study(
            self.start, self.rules, _results=results, _deadline=time.monotonic() + seconds
        )
        with suppress(_OutOfTimeError):
            study._carry_out()
        return study

    def _carry_out(self) -> None:
        Game.start(self.start, self.rules).require_unfinished()
        self.as_it_is = self._measure(self.start, _MEASURING, GAMES, share=0.3)
        if not self.as_it_is.is_even:
            self.remedy = self._remedy(self.as_it_is)
        elif (fewer := _leave_out(self.start, Side.BLUE)) and self._is_playable(fewer):
            self.handicap = self._measure(fewer, _MEASURING, 2 * _PROBE_GAMES, share=0.9)
        self.progress, self.is_done = 1.0, True

    def _remedy(self, uneven: Measured) -> Measured | None:
        favourite = uneven.favourite
        probes = [probe for change in _CHANGES for probe in self._near_even(change, favourite)]
        promising = {probe.start: probe for probe in probes if _unevenness(probe) <= 0.25}
        smallest_first = sorted(promising, key=lambda s: (self._size(s), _unevenness(promising[s])))
        # Twin armies are the last resort: seldom the least change, but fair whoever plays.
        candidates = smallest_first[:_MOST_CONFIRMED]
        if (twins := _twinned(self.start)) != self.start and self._is_playable(twins):
            candidates.append(twins)
        misses = [uneven]
        for start in sorted(candidates, key=self._size):
            misses.append(self._measure(start, _CONFIRMING, GAMES, share=0.6))
            if misses[-1].is_even:
                break
        nearest = min(misses, key=_unevenness)
        return None if nearest is uneven else nearest

    def _near_even(self, change: Change, favourite: Side) -> list[Measured]:
        """Bisect for how often to make this change: the nearest on either side of even."""
        ladder = list(filter(self._is_playable, _repeated(change, self.start, favourite)))
        probes: dict[int, Measured] = {}
        low, high = -1, len(ladder)
        while high - low > 1:
            rung = min((low + high) // 2, 2 * low + 2)  # small changes first: they are likeliest
            probes[rung] = self._measure(ladder[rung], _PROBING, _PROBE_GAMES, share=0.07)
            low, high = (rung, high) if probes[rung].score_of(favourite) > 0.5 else (low, rung)
        return [probes[rung] for rung in (low, high) if rung in probes]

    def _measure(self, start: Position, seed: int, games: int, share: float) -> Measured:
        """So many games, or fewer if clearly uneven. They count as `share` of the work left."""
        trial, before = Trial(start, self.rules, NODES, seed), self.progress
        results = self._results.setdefault(trial, [])
        while len(results) < games and not _is_clearly_uneven(Report(start.to_play, (*results,))):
            self.progress = before + (1 - before) * share * len(results) / games
            if time.monotonic() > self._deadline:
                raise _OutOfTimeError
            results.append(trial.play(len(results)))
        self.progress = before + (1 - before) * share
        return Measured(start, Report(start.to_play, tuple(results)))

    def _size(self, changed: Position) -> int:
        """In points of strength."""
        return sum(abs(old - new) for old, new in zip(self.start.board, changed.board, strict=True))

    def _is_playable(self, start: Position) -> bool:
        return Game.start(start, self.rules).outcome is None


def _is_clearly_uneven(report: Report) -> bool:
    if len(report.results) < _FEWEST_GAMES:
        return False
    _, low, high = report.score
    return low > EVEN_SCORE[1] or high < EVEN_SCORE[0]


def _unevenness(measured: Measured) -> float:
    return abs(measured.report.score.value - 0.5)


def _repeated(change: Change, position: Position, favourite: Side) -> Iterator[Position]:
    while changed := change(position, favourite):
        position = changed
        yield position


def _weaken(position: Position, favourite: Side) -> Position | None:
    """Its strongest animal, by 1."""
    army = position.army(favourite)
    square = max(army, key=army.__getitem__)
    return _with(position, square, army[square] - 1) if army[square] > 1 else None


def _strengthen(position: Position, favourite: Side) -> Position | None:
    """The other side's animal that is most outmatched by the favourite's of the same rank, by 1."""
    army = position.army(favourite.other)
    ranked = _ranked(position, favourite.other)
    rivals = sorted(position.army(favourite).values(), reverse=True)
    gaps = {square: rival - army[square] for square, rival in zip(ranked, rivals, strict=False)}
    growing = [square for square in ranked if army[square] < MAX_STRENGTH]
    square = max(growing, key=lambda each: (max(gaps.get(each, 0), 0), -army[each]), default=None)
    return None if square is None else _with(position, square, army[square] + 1)


def _leave_out(position: Position, favourite: Side) -> Position | None:
    """Its weakest animal."""
    army = position.army(favourite)
    return _with(position, min(army, key=army.__getitem__), 0) if len(army) > 1 else None


def _twinned(position: Position) -> Position:
    """Rank by rank the weaker animal is raised to its rival, and one with no rival stays out."""
    ranks = zip(*(_ranked(position, side) for side in Side), strict=False)
    animals = {
        square: side * max(abs(position.board[each]) for each in rivals)
        for rivals in ranks
        for side, square in zip(Side, rivals, strict=True)
    }
    return Position.of(animals, position.to_play)


def _ranked(position: Position, side: Side) -> list[Square]:
    army = position.army(side)
    return sorted(army, key=army.__getitem__, reverse=True)


def _with(position: Position, square: Square, strength: int) -> Position:
    animal = Side.of(position.board[square]) * strength
    return Position.of(dict(enumerate(position.board)) | {square: animal}, position.to_play)


_CHANGES: tuple[Change, ...] = (_strengthen, _weaken, _leave_out)
