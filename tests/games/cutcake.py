"""Cutcake: player 0 cuts a piece across its first side, and player 1 across its second. Its sums grow costly fast."""
from grundy import split


def moves(piece, player):
    a, b = piece
    for cut in range(1, piece[player]):
        yield split((a, cut), (a, b - cut)) if player else split((cut, b), (a - cut, b))
