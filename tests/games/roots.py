"""A pile of x stones shrinks to any smaller pile from the fourth root of x to its square root (Codeforces 256C)."""
from math import isqrt


def moves(pile):
    if pile > 1:
        yield from range(isqrt(isqrt(pile - 1)) + 1, isqrt(pile) + 1)
