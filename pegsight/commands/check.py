"""`pegsight check`"""

import click

from companion.solitaire.advice import describe_mistake, solver
from companion.solitaire.given import Given, Guidance
from companion.solitaire.records import fault_record, finish_record, mistake_record, position_record
from engine.solitaire.finish import check_finish
from engine.solitaire.goal import Goal
from engine.solitaire.moves import Replay, moves_of, parse_moves, replay
from engine.solitaire.position import Position
from engine.solitaire.puzzles import PUZZLES
from engine.solitaire.solution import Mistake
from pegsight import options
from pegsight.answers import Answer, answer_each, inputs_from, moves_once, table_progress
from pegsight.terminal import EXIT_UNSOLVED, json_option

_SECONDS_FOR_MISTAKE = 1


@click.command("check", epilog=options.POSITION_HELP)
@click.argument("positions", metavar="[POSITION]...", nargs=-1)
@options.moves_option
@options.camera_option
@options.goal_option
@options.guidance_options
@json_option
def command(
    positions: list[str],
    moves: str | None,
    camera: str | None,
    goal: str | None,
    guidance: Guidance,
    as_json: bool,
) -> None:
    """Check a finish, or replay moves and name the first that is wrong.

    Exits with 0 if the game is solved, and 1 if it is not or a jump is illegal.

    \b
    Examples:
      pegsight check board.jpg
      pegsight check latin-cross --moves "45-25, 43-45, 55-35, 25-45, 46-44"
    """
    typed_moves = moves_once(moves)

    def answer(given: Given) -> Answer:
        start = given.position
        game = replay(start, parse_moves(start.board, typed_moves()))
        return _judge(start, game, Goal.parse(start.board, goal))

    answer_each(inputs_from(positions, guidance, camera), answer, as_json)


def _judge(start: Position, game: Replay, goal: Goal) -> Answer:
    board, finish = start.board, check_finish(game.position, goal)
    solved, made = finish.solved and not game.fault, len(moves_of(game.jumps))
    sentences, mistake = [finish.message], None
    if game.fault:
        sentences = [f"Move {game.fault.move_number}: {game.fault.message}"]
    elif solved and made:
        sentences.append(_length(start, goal, made))
    elif made and (mistake := _mistake(game, goal)):
        sentences.append(describe_mistake(board, mistake))
    message = " ".join(sentences)
    record = {
        **position_record(game.position),
        **finish_record(finish),
        "goal": goal.name,
        "solved": solved,
        "message": message,
        "moves_made": made,
        "illegal": game.fault and fault_record(board, game.fault),
        "mistake": mistake and mistake_record(board, mistake),
        "error": None,
    }
    return Answer(record, message, game.position, status=0 if solved else EXIT_UNSOLVED)


def _mistake(game: Replay, goal: Goal) -> Mistake | None:
    with table_progress() as progress:
        engine = solver(progress)
        return engine.find_mistake(game.position, game.jumps, goal, time_limit=_SECONDS_FOR_MISTAKE)


def _length(start: Position, goal: Goal, made: int) -> str:
    took = f"It took {made} move{'s' * (made > 1)}"
    fewest = next((p.fewest_moves for p in PUZZLES.values() if p.position == start), None)
    if fewest is None or goal.cells != Goal.parse(start.board).cells:
        return f"{took}."
    return f"{took}, the fewest possible." if made == fewest else f"{took}; {fewest} are enough."
