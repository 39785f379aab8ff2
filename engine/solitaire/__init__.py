"""Peg solitaire: its rules, its text forms and exact search.

board     a shape made of cells
cell      a place on the board, known by its index in reading order
piece     what stands on a cell
jump      one piece over a neighbour into an empty cell
move      a run of jumps by one piece, kept as the cells that it visits
position  a board and its pieces; `Pieces` is the bit set alone, bit i for cell i
goal      the positions that count as a win: one last piece, or a pattern
line      jumps played one after another
block     pieces that some jumps remove, leaving all else as it was
catalyst  the few cells beside a block that those jumps borrow
plan      a winning line told in stages, each a block or some single jumps
"""
