"""A plain search that shares nothing with the engine but a board's list of cells."""

from functools import cache


class Brute:
    def __init__(self, board, goal_cells):
        steps = [(0, 1), (1, 0), (0, -1), (-1, 0)] + [(1, 1), (-1, -1)] * board.triangular
        at = {point: 1 << cell for cell, point in enumerate(board.cells)}
        self.lines = [
            (at[r, c], at[r + dr, c + dc], at[r + 2 * dr, c + 2 * dc])
            for r, c in at
            for dr, dc in steps
            if (r + dr, c + dc) in at and (r + 2 * dr, c + 2 * dc) in at
        ]
        self.goal_cells = goal_cells
        for name in ("jumps", "solutions", "fewest_pieces", "fewest_moves", "unmoved", "reachable"):
            setattr(self, name, cache(getattr(self, name)))

    def jumps(self, pieces):
        return [
            (start, end, pieces ^ start ^ over ^ end)
            for start, over, end in self.lines
            if pieces & start and pieces & over and not pieces & end
        ]

    def solutions(self, pieces):
        if pieces.bit_count() == 1:
            return int(bool(pieces & self.goal_cells))
        return sum(self.solutions(after) for _, _, after in self.jumps(pieces))

    def fewest_pieces(self, pieces):
        later = (self.fewest_pieces(after) for _, _, after in self.jumps(pieces))
        return min(later, default=pieces.bit_count())

    def fewest_moves(self, pieces, leaving, on, mover=0):
        if pieces.bit_count() == leaving:
            return 0 if pieces & on == pieces else 99
        return min(
            (
                (start != mover) + self.fewest_moves(after, leaving, on, end)
                for start, end, after in self.jumps(pieces)
            ),
            default=99,
        )

    def reachable(self, pieces):
        return {pieces}.union(*(self.reachable(after) for _, _, after in self.jumps(pieces)))

    def unmoved(self, pieces):
        common = pieces
        for _, _, after in self.jumps(pieces):
            common &= self.unmoved(after)
        return common
