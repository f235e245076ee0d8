"""Lower one tower to a smaller divisor of its height (HackerRank, Tower Breakers Revisited)."""
from random import randint


def moves(towers):
    for i, height in enumerate(towers):
        for lower in range(1, height // 2 + 1):
            if height % lower == 0:
                yield towers[:i] + (lower,) + towers[i + 1:]


def sample(size):
    return tuple(randint(1, 8 * size) for _ in range(randint(1, min(size, 3))))
