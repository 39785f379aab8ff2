"""The JSON routes of peg solitaire."""
