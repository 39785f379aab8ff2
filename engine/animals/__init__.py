"""Animals: a two-player game for a chessboard and toy animals.

Glossary:

- square: one of the 64 places, numbered in reading order from a8 (0) to h1 (63).
- animal: a signed strength. Red's are positive, blue's negative, and 0 is an empty square.
- step: one animal goes to a neighbouring square, and takes the enemy there, if there is one.
- turn: the steps that one side makes before the other plays.
- position: where the animals stand, and whose turn it is.
- sums: the attack and the defence of one square.

`referee` is the plain statement of the rules. `reach` is the fast one, for the search.
"""
