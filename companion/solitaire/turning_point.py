"""Where a lost game could last be won, as far as that is known without a search."""

from companion.solitaire.advice import solver
from companion.solitaire.games import Game


def last_winnable_place(game: Game) -> int | None:
    """None, too, if the game can still be won."""
    engine = solver()
    for place in range(game.place, -1, -1):
        position = game.position_at(place)
        if not engine.has_quick_verdict(position, game.goal):
            break
        if engine.verdict(position, game.goal):
            return place if place < game.place else None
    return None
