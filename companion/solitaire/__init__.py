"""Peg solitaire, as the command line and the page share it."""
