"""Take any number of stones from the first pile that is not empty (Codeforces 1382B)."""
from random import randint


def moves(piles):
    if piles:
        yield piles[1:]
        for left in range(1, piles[0]):
            yield (left,) + piles[1:]


def sample(size):
    return tuple(randint(1, size + 1) for _ in range(randint(1, size + 1)))
