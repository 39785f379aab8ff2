"""Animals games in the store, and the form that they take there."""

from companion.animals.match import Computer, Match
from companion.storage.repository import Format, Repository, State
from companion.storage.store import Store
from engine.animals.game import Game
from engine.animals.notation import format_position, format_turn, parse_position, parse_turn
from engine.animals.players import LEVELS
from engine.animals.position import SIDES
from engine.animals.rules import Rules


def _state(match: Match) -> State:
    game, computer = match.game, match.computer
    return {
        "start": format_position(game.positions[0]),
        "steps": game.rules.steps,
        "quiet_turns": game.rules.quiet_turns,
        "turns": [format_turn(turn) for turn in game.turns],
        "begun": format_turn(match.begun),
        "computer": computer and {"side": computer.side.word, "level": computer.level},
    }


def _replayed(state: State) -> Match:
    rules = Rules(state["steps"], state["quiet_turns"])
    game = Game.start(parse_position(state["start"]), rules, map(parse_turn, state["turns"]))
    computer = state["computer"]
    if computer and computer["level"] not in LEVELS:
        raise KeyError(computer["level"])
    match = Match(game, computer and Computer(SIDES[computer["side"]], computer["level"]))
    return match.step(parse_turn(state["begun"])) if state["begun"] else match


ANIMALS = Format("animals", _state, {1: _replayed})


def saved_matches(store: Store) -> Repository[Match]:
    return Repository(store, ANIMALS)
