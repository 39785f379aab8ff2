"""Boards, puzzles and tokens, to print."""
