"""What a new photo, or a correction of it, means for a game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.solitaire.games import Game, Scan
from companion.solitaire.route import route
from engine.errors import PegsightError
from engine.solitaire.board import Cell, Pieces, pieces_on
from engine.solitaire.goal import Goal
from engine.solitaire.moves import moves_of
from engine.solitaire.position import Position
from engine.solitaire.puzzles import PUZZLES


def begin_with(scan: Scan, *, view: int = 0, goal: Goal | None = None) -> Game:
    """A game that starts from what the photo shows."""
    game = replace(Game.begin(scan.seen, goal), view=view, from_photo=True)
    scan = replace(scan, before=None, checks_set_up=False, current=True)
    return replace(_starting_at(game, game.as_numbered(scan.seen)), scan=scan)


def photographed(game: Game, scan: Scan) -> Game:
    """The game after a new photo, or after its latest photo was read with another grid."""
    latest = game.scan
    if latest and latest.current and latest.photo == scan.photo:
        return _read_again(game, scan)
    return _carry_on(game, scan)


def corrected(game: Game, cells: Mapping[Cell, bool]) -> Game:
    """Say which cells hold a piece: in the latest photo, or in a start not yet played from."""
    scan = game.scan
    if scan and scan.current:
        in_photo = game.board.rotations[game.view]
        changes = {in_photo[cell]: occupied for cell, occupied in cells.items()}
        seen, unsure = _with_cells(scan.seen, changes), scan.unsure & ~pieces_on(changes)
        return _keeping_view(game, replace(scan, seen=seen, unsure=unsure))
    if game.line:
        raise PegsightError(
            "has_history", "Changing cells would lose this game's moves. Change a copy of it."
        )
    return _starting_at(game, _with_cells(game.start, cells))


def confirmed(game: Game) -> Game:
    """The player has looked at the doubtful cells, and the reading stands."""
    return replace(game, scan=game.scan and replace(game.scan, unsure=0))


def copied(game: Game) -> Game:
    """A new game from the board as it stands, which a current photo knows best."""
    scan = game.scan
    if scan and scan.current:
        return begin_with(scan, view=game.view, goal=game.goal)
    fresh = replace(
        Game.begin(game.position, game.goal), view=game.view, from_photo=game.from_photo
    )
    return replace(fresh, scan=scan and replace(scan, before=None))


def puzzle_name(start: Position) -> str | None:
    """The listed puzzle that begins like this, whichever way the board is turned."""
    turned = {start.permuted(rotation) for rotation in start.board.rotations}
    return next((name for name, puzzle in PUZZLES.items() if puzzle.position in turned), None)


def differences(have: Position, want: Position) -> tuple[Pieces, Pieces]:
    """The pieces to add, and those to remove."""
    return want.pieces & ~have.pieces, have.pieces & ~want.pieces


def _carry_on(game: Game, scan: Scan) -> Game:
    """The game moved on to what the photo shows; where no play leads there, left as it was."""
    before = replace(game, scan=None)
    scan = replace(scan, before=before, current=True)
    if scan.checks_set_up:
        return replace(_closest_view(before.go_to(0), scan.seen), scan=scan)
    explained = next(_explanations(before, scan.seen), None)
    return replace(explained or _closest_view(before, scan.seen), scan=scan)


def _read_again(game: Game, scan: Scan) -> Game:
    """The game as if its latest photo had been read as `scan` in the first place."""
    first = game.scan
    if first and first.before:
        return _carry_on(first.before, replace(scan, checks_set_up=first.checks_set_up))
    return begin_with(scan, view=game.view, goal=game.goal)


def _keeping_view(game: Game, scan: Scan) -> Game:
    """Read again, without spinning the diagram under the player's finger for a near miss."""
    again = _read_again(game, scan)
    return (
        again if again.as_numbered(scan.seen) == again.position else replace(again, view=game.view)
    )


def _explanations(game: Game, seen: Position) -> Iterator[Game]:
    """The likeliest first: a position of the game's own line, then new jumps."""
    views = _views(game)
    nearest_first = sorted(range(len(game.positions)), key=lambda at: abs(at - game.at))
    for turned in views:
        for at in nearest_first:
            if game.positions[at] == turned.as_numbered(seen):
                yield turned.go_to(at)
    landing = game.played[-1].end if game.played else None
    for turned in views:
        if jumps := route(game.position, turned.as_numbered(seen), landing):
            played = turned.play(jumps)
            yield replace(played, guessed=played.guessed or len(moves_of(jumps)) > 1)


def _views(game: Game) -> list[Game]:
    """The game under each turn of the board that would show, the present view first.

    Turning a symmetric position changes nothing in a photo, so the board is taken to lie still.
    """
    rotations = game.board.rotations
    by_look: dict[Position, Game] = {}
    for turns in range(len(rotations)):
        view = (game.view + turns) % len(rotations)
        by_look.setdefault(game.position.permuted(rotations[view]), replace(game, view=view))
    return list(by_look.values())


def _closest_view(game: Game, seen: Position) -> Game:
    def wrong_cells(turned: Game) -> int:
        return (turned.as_numbered(seen).pieces ^ game.position.pieces).bit_count()

    return min(_views(game), key=wrong_cells)


def _with_cells(position: Position, cells: Mapping[Cell, bool]) -> Position:
    for cell, occupied in cells.items():
        position = position.with_cell(cell, occupied)
    return position


def _starting_at(game: Game, start: Position) -> Game:
    return replace(game, start=start, puzzle=puzzle_name(start))
