"""`pegsight animals`"""

import click

from pegsight.commands.animals.balance import balance
from pegsight.commands.animals.positions import hint, play, read, turns


@click.group("animals", commands=[turns, play, hint, read, balance])
def command() -> None:
    """Referee, hints and balance for Animals, the chessboard game.

    To play it, open the Animals page of `pegsight serve`.

    \b
    Examples:
      pegsight animals turns "blue 1a3 3b2; red 2a1 1b1; blue to play"
      pegsight animals play start "a2-b3, a1-a2"
      pegsight animals hint board.jpg --to-play blue
      pegsight animals balance --army "7 4 3 8x1"
      pegsight print animals
    """
