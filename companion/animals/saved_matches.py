"""Animals games in the store, and the forms that they take there."""

from collections.abc import Iterable
from dataclasses import asdict

from companion.animals.album import Album, Snapshot
from companion.animals.match import Computer, History, Match, Node
from companion.animals.toys import Toy
from companion.history import Source
from companion.storage.repository import Format, Repository, State
from companion.storage.store import Store
from engine.animals.game import Game
from engine.animals.notation import (
    format_position,
    format_turn,
    parse_position,
    parse_square,
    parse_turn,
)
from engine.animals.players import LEVELS
from engine.animals.position import SIDES, SQUARE_NAMES
from engine.animals.puzzles import PUZZLES
from engine.animals.rules import Rules


def _state(match: Match) -> State:
    opening, computer = match.opening, match.computer
    return {
        "start": format_position(opening.position),
        "steps": opening.rules.steps,
        "quiet_turns": opening.rules.quiet_turns,
        "computer": computer and {"side": computer.side.word, "level": computer.level},
        "toys": {SQUARE_NAMES[home]: asdict(toy) for home, toy in match.toys.items()},
        "nodes": [
            [node.parent, format_turn(node.steps), node.ends_turn, node.source, node.guessed]
            for node in match.history.nodes[1:]
        ],
        "cursor": match.cursor,
        "tip": match.tip,
        "puzzle": match.puzzle and match.puzzle.name,
        "album": [[each.photo, each.eye, each.node] for each in match.album],
    }


def _version_1(state: State) -> Match:
    """One line of turns, and no toys. Each step becomes a node, so that undo takes back one."""
    nodes: list[list[object]] = []
    for text, finished in (*((turn, True) for turn in state["turns"]), (state["begun"], False)):
        steps = parse_turn(text) if text else ()
        for number, step in enumerate(steps, 1):
            ends_turn = finished and number == len(steps)
            nodes.append([len(nodes), format_turn((step,)), ends_turn, Source.TAP, False])
    return _version_2(state | {"toys": {}, "nodes": nodes, "cursor": len(nodes), "tip": len(nodes)})


def _version_2(state: State) -> Match:
    opening = Game.start(
        parse_position(state["start"]), Rules(state["steps"], state["quiet_turns"])
    )
    computer = state["computer"]
    if computer and computer["level"] not in LEVELS:
        raise KeyError(computer["level"])
    toys = {parse_square(home): Toy(**toy) for home, toy in state["toys"].items()}
    if any(toy.strength != abs(opening.position.board[home]) for home, toy in toys.items()):
        raise ValueError("a toy that is not on the board")
    history = _history(state["nodes"])
    if state["cursor"] not in history.path_to(state["tip"]) or state["tip"] < 0:
        raise ValueError("a cursor that is off its course")
    computer = computer and Computer(SIDES[computer["side"]], computer["level"])
    puzzle = PUZZLES[state["puzzle"]] if state.get("puzzle") else None
    album = _album(state.get("album", ()), history)
    match = Match(opening, computer, toys, history, state["cursor"], state["tip"], puzzle, album)
    _ = match.position  # the referee checks every step on the way
    return match


def _history(rows: Iterable[tuple[int, str, bool, str, bool]]) -> History:
    nodes = [*History().nodes]
    for parent, text, ends_turn, source, guessed in rows:
        if not 0 <= parent < len(nodes):
            raise ValueError("a step from nowhere")
        steps = parse_turn(text) if text else ()
        nodes.append(Node(parent, steps, bool(ends_turn), Source(source), bool(guessed)))
    return History(tuple(nodes))


def _is_a_game(match: Match) -> bool:
    """A puzzle is not listed, and in time makes room."""
    return match.puzzle is None


def _album(rows: Iterable[tuple[str, Iterable[float], int]], history: History) -> Album:
    album = []
    for photo, (x, y, z), node in rows:
        if node not in range(len(history.nodes)) or not z > 1:
            raise ValueError("a picture from nowhere")
        album.append(Snapshot(str(photo), (float(x), float(y), float(z)), int(node)))
    return tuple(album)


def _pictures(match: Match) -> tuple[str, ...]:
    portraits = {toy.picture for toy in match.toys.values() if toy.picture}
    return *portraits, *(snapshot.photo for snapshot in match.album)


ANIMALS = Format("animals", _state, {1: _version_1, 2: _version_2}, _is_a_game, _pictures)


def saved_matches(store: Store) -> Repository[Match]:
    return Repository(store, ANIMALS)
