"""Take stones from the piles of a circle in turn (Codeforces 1695B). The pile to take from comes first."""
from random import randint


def moves(piles):
    for left in range(piles[0]):
        yield piles[1:] + (left,)


def sample(size):
    return tuple(randint(1, min(size + 1, 5)) for _ in range(randint(1, min(size + 1, 5))))
