"""Take a stone from any pile but the one just used (Codeforces 1396B). A position is (piles, that pile or -1)."""
from random import randint


def moves(position):
    piles, last = position
    for i, pile in enumerate(piles):
        if pile and i != last:
            yield piles[:i] + (pile - 1,) + piles[i + 1:], i


def sample(size):
    return tuple(randint(1, min(size + 1, 6)) for _ in range(randint(1, min(size, 4)))), -1
