"""Point a camera at a peg solitaire board and see the next jump."""
