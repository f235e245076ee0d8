"""Moves share a name, and some end the game."""
from grundy import DRAW, LOSS, move


def moves(n):
    if n == 4:
        yield move(LOSS, name="resign")
        yield DRAW
    for take in (1, 2):
        if take <= n:
            yield move(n - take, name="take")
