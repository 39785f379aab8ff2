"""The JSON of the Animals commands and routes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from companion.animals.guidance import Option, describe, options, threatened
from companion.animals.match import Match
from companion.records import Record
from engine.animals.balance import Estimate, Report, Trial
from engine.animals.game import Outcome
from engine.animals.notation import format_position, format_turn
from engine.animals.position import SQUARE_NAMES, Position, Side, Square
from engine.animals.turn import Turn, captures

if TYPE_CHECKING:
    from vision.animals.reader import TokenReading


def turn_record(turn: Turn, reached: Position) -> Record:
    return {
        "turn": format_turn(turn),
        "captures": _names(captures(turn)),
        "position": format_position(reached),
    }


def position_record(position: Position) -> Record:
    return {
        "position": format_position(position),
        "to_play": position.to_play.word,
        "animals": {
            SQUARE_NAMES[square]: {"side": side.word, "strength": strength}
            for side in Side
            for square, strength in position.army(side).items()
        },
    }


def reading_record(reading: "TokenReading", to_play: Side) -> Record:
    unsure = _names(sorted(reading.unsure))
    return {**position_record(reading.position(to_play)), "unsure": unsure, "error": None}


def steps_record(position: Position, steps: Turn) -> Record:
    return {
        "turn": format_turn(steps),
        "steps": [_names(step[:2]) for step in steps],
        "captures": _names(captures(steps)),
        "message": describe(position, steps),
    }


def outcome_record(outcome: Outcome | None) -> Record | None:
    if outcome is None:
        return None
    winner = outcome.winner.word if outcome.winner else None
    return {"winner": winner, "ending": outcome.ending.value, "message": str(outcome)}


def summary_record(match: Match) -> Record:
    game, computer = match.game, match.computer
    return {
        **position_record(match.position),
        "start": format_position(game.positions[0]),
        "steps": game.rules.steps,
        "quiet_turns": game.rules.quiet_turns,
        "level": computer and computer.level,
        "computer": computer and computer.side.word,
        "strength": {side.word: match.position.strength(side) for side in Side},
        "turns": [format_turn(turn) for turn in game.turns],
        "outcome": outcome_record(game.outcome),
    }


def match_record(match: Match) -> Record:
    """Everything that the page shows, so that a tap on an animal needs no request."""
    game, position = match.game, match.position
    waiting = game.outcome or match.computer_to_play
    return {
        **summary_record(match),
        "begun": format_turn(match.begun),
        "steps_left": match.steps_left,
        "quiet_turns_left": game.rules.quiet_turns - game.quiet // 2,
        "computer_to_play": match.computer_to_play,
        "can_undo": match.can_undo,
        "can_redo": match.can_redo,
        "last": steps_record(game.positions[-2], game.turns[-1]) if game.turns else None,
        "threatened": {SQUARE_NAMES[each]: str(sums) for each, sums in threatened(match).items()},
        "options": {
            SQUARE_NAMES[origin]: {
                SQUARE_NAMES[target]: _option_record(option)
                for target, option in options(match, origin).items()
            }
            for origin in (() if waiting else position.army(position.to_play))
        },
    }


def _option_record(option: Option) -> Record:
    return {
        "turn": format_turn(option.path),
        "steps": [_names(step[:2]) for step in option.path],
        "allowed": option.allowed,
        "sums": option.sums and str(option.sums),
    }


def balance_record(trial: Trial, report: Report) -> Record:
    winners = {"red": Side.RED, "blue": Side.BLUE, "draws": None}
    return {
        "start": format_position(trial.start),
        "steps": trial.rules.steps,
        "quiet_turns": trial.rules.quiet_turns,
        "nodes": trial.nodes,
        "seed": trial.seed,
        "games": len(report.results),
        **{
            name: {"games": report.count(winner), **_estimate_record(report.share(winner))}
            for name, winner in winners.items()
        },
        "first_player_score": _estimate_record(report.score),
        "length": _estimate_record(report.length),
        "endings": {ending.value: games for ending, games in report.endings.items()},
        "balanced": report.even and report.decisive,
        "error": None,
    }


def _estimate_record(estimate: Estimate) -> Record:
    return {name: round(number, 4) for name, number in estimate._asdict().items()}


def _names(squares: Iterable[Square]) -> list[str]:
    return [SQUARE_NAMES[square] for square in squares]
