"""How the Animals levels score against simple players and each other, with colours swapped."""

import random
import statistics
import time

import click

from engine.animals.balance import NODES
from engine.animals.game import Ending
from engine.animals.notation import format_position
from engine.animals.players import LEVELS, Player, Searcher, greedy_player, play_out, random_player
from engine.animals.position import SQUARES, Position, Side, distance
from engine.animals.reach import board_of, reach
from engine.animals.referee import legal_turns
from engine.animals.rules import STANDARD, line_up
from engine.animals.search import Budget


def match(title: str, player: Player, other: Player, games: int) -> None:
    cpu, wall = time.process_time(), time.perf_counter()
    wins = draws = wiped_out = turns = 0
    for seed in range(games):
        side = Side.BLUE if seed % 2 else Side.RED
        red, blue = (player, other) if side is Side.RED else (other, player)
        game = play_out(line_up(), STANDARD, red, blue, seed)
        assert game.outcome
        wins += game.outcome.winner is side
        draws += game.outcome.winner is None
        wiped_out += game.outcome.winner is side and game.outcome.ending is Ending.NO_ANIMALS
        turns += len(game.turns)
    print(
        f"{title}: {(wins + draws / 2) / games:.1%} of {games} games ({wins} wins, {wiped_out} of "
        f"them by taking all; {draws} draws), {turns / games:.0f} turns a game; "
        f"{time.process_time() - cpu:.0f} s of CPU, {time.perf_counter() - wall:.0f} s of wall",
        flush=True,
    )


def hunts(player: Player, count: int) -> None:
    """One animal against one weaker animal, which runs with the same search."""
    lengths = []
    for seed in range(count):
        rng = random.Random(seed)
        hunter = rng.choice(SQUARES)
        hunted = rng.choice([square for square in SQUARES if distance(square, hunter) > 2])
        strength = rng.randint(2, 4)
        start = Position.of({hunter: strength, hunted: 1 - strength}, Side.BLUE)
        game = play_out(start, STANDARD, player, player, seed)
        if game.position.army(Side.BLUE):
            print(f"got away: {format_position(start)}")
        else:
            lengths.append(len(game.turns) // 2)
    print(f"hunts: {len(lengths)} of {count} caught, in {max(lengths)} turns each at most")


def generators() -> None:
    start, seconds = line_up(), []
    for generate in (
        lambda: legal_turns(start),
        lambda: reach(board_of(start), Side.RED, 2).boards(),
    ):
        times = []
        for _ in range(9):
            began = time.process_time()
            generate()
            times.append(time.process_time() - began)
        seconds.append(statistics.median(times))
    print(
        f"turns from the start: plain {1000 * seconds[0]:.2f} ms, fast {1000 * seconds[1]:.2f} ms"
    )


@click.command(help=__doc__)
@click.option("--games", default=30, show_default=True)
@click.option("--nodes", default=NODES, show_default=True, help="The top level's budget a turn.")
@click.option("--seconds", type=float, help="A time limit a turn, in place of --nodes.")
def main(games: int, nodes: int, seconds: float | None) -> None:
    hard = Searcher(Budget(seconds=seconds) if seconds else Budget(nodes=nodes))
    generators()
    match("hard against random", hard, random_player, games)
    match("hard against greedy", hard, greedy_player, games)
    match("hard against medium", hard, LEVELS["medium"], max(2, games // 5))
    match("medium against greedy", LEVELS["medium"], greedy_player, games)
    match("easy against greedy", LEVELS["easy"], greedy_player, games)
    hunts(hard, games)


if __name__ == "__main__":
    main()
