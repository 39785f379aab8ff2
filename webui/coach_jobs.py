"""The coach's work for the worker, which need not import OpenCV or Flask for it."""

from companion.solitaire.checking import Checked, check_moves
from companion.solitaire.coaching import Coaching, coach
from engine.solitaire.goal import Goal
from engine.solitaire.position import Position
from engine.solitaire.transcripts import read_moves
from webui.worker import report_progress


def coaching_for(position: Position, goal: Goal, time_limit: float) -> Coaching:
    return coach(position, goal, time_limit, report_progress)


def checked_moves(start: Position, goal: Goal, text: str, numbering: str | None) -> Checked:
    return check_moves(start, goal, read_moves(start, text, goal, numbering), report_progress)
