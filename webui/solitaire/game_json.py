"""A game, and advice on it, as the routes give them. Cells go by their names in the game."""

from itertools import accumulate

from flask import url_for

from companion.records import Record
from companion.solitaire.advice import Advice
from companion.solitaire.following import differences
from companion.solitaire.games import Game, Scan
from companion.solitaire.records import advice_record, finish_record
from companion.solitaire.saved_games import SavedGame
from engine.solitaire.board import Board
from engine.solitaire.finish import check_finish
from engine.solitaire.goal import ANYWHERE, CENTRE, Goal
from engine.solitaire.moves import format_jump, format_move, moves_of
from engine.solitaire.position import Position
from engine.solitaire.puzzles import find_puzzle
from engine.solitaire.solution import Line
from vision.grid import READABLE_BOARDS, corner_cells
from webui.adviser import Working
from webui.drawing import board_json


def summary_json(saved: SavedGame) -> Record:
    game, board = saved.game, saved.game.board
    puzzle = find_puzzle(game.puzzle) if game.puzzle else None
    own_goal = game.goal.cells == Goal.parse(board).cells
    return {
        "id": saved.id,
        "revision": saved.revision,
        "updated": saved.updated,
        "title": puzzle.title if puzzle else f"{board.name.title()} board",
        "puzzle": game.puzzle,
        "board": board.name,
        "rows": game.position.rows,
        "pieces": board.names_of(game.position.pieces),
        "goal": game.goal.name,
        "moves_played": len(moves_of(game.played)),
        "fewest_moves": puzzle.fewest_moves if puzzle and own_goal else None,
        "finish": finish_record(check_finish(game.position, game.goal)),
        "from_photo": game.from_photo,
        "diagram": board_json(board, game.view),
    }


def game_json(saved: SavedGame, *, has_photo: bool) -> Record:
    game, board = saved.game, saved.game.board
    moves = moves_of(game.line)
    ends = accumulate(len(move) - 1 for move in moves)
    goals = [CENTRE] * (board.centre is not None) + [ANYWHERE, *board.names_of(board.full)]
    return summary_json(saved) | {
        "start": board.names_of(game.start.pieces),
        "line": _named(board, game.line),
        "at": game.at,
        "moves": [
            {"move": format_move(board, move), "end": end}
            for move, end in zip(moves, ends, strict=True)
        ],
        "legal": _named(board, tuple(game.position.legal_jumps())),
        "goal_cell": None if game.goal.name == ANYWHERE else board.names_of(game.goal.cells)[0],
        "goals": goals,
        "shown": game.shown,
        "guided": game.guided,
        "guessed": game.guessed,
        "readable": board in READABLE_BOARDS,
        "link": _link(game),
        "scan": game.scan and _scan_json(game, game.scan, has_photo),
    }


def advice_json(saved: SavedGame, advice: Advice) -> Record:
    game = saved.game
    record = advice_record(advice)
    if advice.mistake:
        record["mistake"] |= _repair(game.position, game.positions[advice.mistake.index])
    finish = game.board.names_of(advice.solution.finish.pieces)
    return record | {"revision": saved.revision, "last_pieces": finish}


def working_json(saved: SavedGame, working: Working) -> Record:
    hint = format_jump(saved.game.board, working.winning[0]) if working.winning else None
    return {
        "revision": saved.revision,
        "working": {"stage": working.stage, "fraction": round(working.fraction, 3)},
        "winnable": bool(hint) if hint or working.lost else None,
        "jump": hint,
    }


def _link(game: Game) -> str:
    board, default_goal = game.board, game.goal == Goal.parse(game.board)
    return url_for(
        "pages.home",
        position=str(game.position),
        board=board.name if board.name == "custom" else None,
        goal=None if default_goal else game.goal.name,
    )


def _scan_json(game: Game, scan: Scan, has_photo: bool) -> Record:
    board, seen = game.board, game.as_numbered(scan.seen)
    unsure = game.as_numbered(Position(board, scan.unsure))
    photo = {
        "id": scan.photo,
        "url": url_for("photos.kept", photo_id=scan.photo),
        "size": scan.size,
    }
    return {
        "photo": photo if has_photo else None,
        "corners": scan.corners,
        "corner_cells": corner_cells(board),
        "current": scan.current,
        "set_up": scan.checks_set_up,
        "pieces": board.names_of(seen.pieces),
        "unsure": board.names_of(unsure.pieces),
        **_repair(seen, game.position),
        "news": _news(game, scan) if scan.current and seen == game.position else None,
    }


def _news(game: Game, scan: Scan) -> str | None:
    """What a photo that fits the game showed to have happened."""
    before = scan.before
    if before is None:
        return None
    if scan.checks_set_up:
        return "The set-up is right."
    if game.at > before.at:
        moves = moves_of(game.played[before.at :])
        news = f"You played {', '.join(format_move(game.board, move) for move in moves)}."
        if before.shown and not game.shown:
            news += " That leaves the solution you were following."
    elif game.at < before.at:
        count = before.at - game.at
        news = f"The board is {count} jump{'s' * (count > 1)} further back than expected."
    else:
        news = "The board is as expected."
    return f"The board was turned. {news}" if game.view != before.view else news


def _repair(have: Position, want: Position) -> Record:
    add, remove = differences(have, want)
    return {"add": have.board.names_of(add), "remove": have.board.names_of(remove)}


def _named(board: Board, line: Line) -> list[list[str]]:
    return [[board.cell_names[cell] for cell in jump] for jump in line]
