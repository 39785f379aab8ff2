"""From a photo of printed Animals tokens on a chessboard to a position.

Board coordinates count squares: (0, 0) is the outer corner of a8, and (8, 8) that of h1.
"""
