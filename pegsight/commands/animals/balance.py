"""`pegsight animals balance`"""

import os
from collections import Counter
from typing import TYPE_CHECKING

import click

from companion.animals.inputs import Seen, from_argument
from companion.animals.records import balance_record
from companion.records import error_record
from engine.animals.balance import FAIR_SCORE, MOST_DRAWS, NODES, Estimate, Report, Trial
from engine.animals.notation import format_army, format_position, parse_army
from engine.animals.position import Position, Side
from engine.animals.rules import ARMY, MAX_QUIET_TURNS, STANDARD, Rules, line_up
from engine.errors import PegsightError
from pegsight.commands.animals.answers import COLOURS, parsed_by, steps_option
from pegsight.terminal import EXIT_UNREADABLE, console, json_option, print_json, progress_bar, say

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

Army = tuple[int, ...]

_CHART_WIDTH = 50
_CHART_ROWS = 12
_BARS = {Side.RED: "█", None: "░", Side.BLUE: "▒"}  # told apart without colour too
_PLAIN_BARS = {Side.RED: "r", None: "=", Side.BLUE: "b"}


@click.command()
@click.option("--games", type=click.IntRange(2, 100_000), default=400, show_default=True)
@click.option(
    "--army",
    metavar="STRENGTHS",
    type=parsed_by(parse_army),
    help=f'Each side\'s animals; 8x1 is eight of strength 1.  [default: "{format_army(ARMY)}"]',
)
@click.option(
    "--blue-army", metavar="STRENGTHS", type=parsed_by(parse_army), help="Blue's, if it differs."
)
@click.option("--start", metavar="POSITION", help="Your own starting squares, in place of armies.")
@steps_option
@click.option(
    "--quiet-turns",
    type=click.IntRange(1, MAX_QUIET_TURNS),
    default=STANDARD.quiet_turns,
    show_default=True,
    help="Turns each without a capture, after which the stronger army wins.",
)
@click.option(
    "--nodes",
    type=click.IntRange(1, 10_000_000),
    default=NODES,
    show_default=True,
    help="Positions that a player judges in a turn.",
)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--workers", type=click.IntRange(1, 61), help="Processes.  [default: one a core]")
@json_option
def balance(
    games: int,
    army: Army | None,
    blue_army: Army | None,
    start: str | None,
    steps: int,
    quiet_turns: int,
    nodes: int,
    seed: int,
    workers: int | None,
    as_json: bool,
) -> None:
    """Find out by self-play whether a set-up is fair.

    The same options give the same games, on any machine.

    \b
    Examples:
      pegsight animals balance
      pegsight animals balance --games 100 --army "7 4 3 8x1"
      pegsight animals balance --blue-army "3 2 8x1" --steps 1
    """
    if start is not None and (army or blue_army):
        raise click.UsageError("Give either --start or armies, not both.")
    try:
        if start is None:
            position = line_up(army or ARMY, blue_army or army or ARMY)
        else:
            position = _certain(from_argument(start))
        trial = Trial(position, Rules(steps, quiet_turns), nodes, seed)
        report = _play(trial, games, workers or min(os.cpu_count() or 1, 61))  # Windows' limit
    except PegsightError as error:
        if not as_json:
            raise
        print_json(error_record(error))
        raise click.exceptions.Exit(EXIT_UNREADABLE) from error
    if as_json:
        print_json(balance_record(trial, report))
    else:
        show(trial, report)


def _certain(seen: Seen) -> Position:
    if seen.unsure:
        raise PegsightError("unclear", 'Check that photo with "pegsight animals read" first.')
    return seen.position


def _play(trial: Trial, games: int, workers: int) -> Report:
    results = []
    with progress_bar(f"Playing {games} games") as progress:
        progress(0)
        for result in trial.results(games, workers):
            results.append(result)
            progress(len(results) / games)
    return Report(trial.start.to_play, tuple(results))


def show(trial: Trial, report: Report) -> None:
    say(format_position(trial.start))
    say(
        f"{len(report.results)} games; steps in a turn: {trial.rules.steps}; "
        f"quiet turns: {trial.rules.quiet_turns}; nodes: {trial.nodes:,}; seed: {trial.seed}\n"
    )
    say(_table(report))
    say()
    say(_chart(report))
    say(_verdict(report))


def _table(report: Report) -> "Table":
    from rich.table import Column, Table

    headings = (Column(title, justify="right") for title in ("Games", "Value", "95% interval"))
    table = Table("", *headings, box=None, pad_edge=False)

    def add(label: str, games: object, estimate: Estimate, style: str = ".1%") -> None:
        value, low, high = (format(number, style) for number in estimate)
        table.add_row(label, str(games), value, f"{low} to {high}")

    for label, winner in (("Red wins", Side.RED), ("Draws", None), ("Blue wins", Side.BLUE)):
        add(label, report.count(winner), report.share(winner))
    add("First player's score", "", report.score)
    add("First player's edge", "", Estimate(*(each - 0.5 for each in report.score)), "+.1%")
    add("Turns in a game", "", report.length, ".0f")
    return table


def _chart(report: Report) -> "Text":
    """Games by length, each bar split by result."""
    from rich.text import Text

    bars = _PLAIN_BARS if console().options.ascii_only else _BARS
    styles: dict[Side | None, str] = {**{side: COLOURS[side] for side in Side}, None: ""}
    span = 10 * (max(result.turns for result in report.results) // (10 * _CHART_ROWS) + 1)
    rows = Counter(result.turns // span for result in report.results)
    parts = Counter((result.turns // span, result.winner) for result in report.results)
    scale = _CHART_WIDTH / max(rows.values())
    chart = Text("    Turns Games")
    for winner, bar in bars.items():
        chart.append(f"  {bar} {winner.word + ' wins' if winner else 'draws'}", styles[winner])
    for row in range(min(rows), max(rows) + 1):
        chart.append(f"\n{f'{row * span}-{(row + 1) * span - 1}':>9} {rows[row]:>5}  ")
        for winner, bar in bars.items():
            chart.append(bar * round(parts[row, winner] * scale), styles[winner])
    return chart.append("\n")


def _verdict(report: Report) -> str:
    score, draws = report.score, report.share(None)
    least, most = FAIR_SCORE
    sure_of_score = least <= score.low <= score.high <= most or not (
        least <= score.high and score.low <= most
    )
    sure_of_draws = not draws.low < MOST_DRAWS < draws.high
    aims = (
        (f"The first player scores {least:.0%} to {most:.0%}", report.even, sure_of_score),
        (f"Under {MOST_DRAWS:.0%} of games are drawn", report.decisive, sure_of_draws),
    )
    return "\n".join(
        f"{aim}: {'yes' if met else 'no'}{'' if sure else ', but more games could change that'}."
        for aim, met, sure in aims
    )
