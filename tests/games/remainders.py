"""Take a stone so that the total taken is no multiple of 3; if none is left, player 1 wins (LeetCode 2029).

A position is how many stones leave each remainder, and the remainder of the total.
"""
import random

from grundy import LOSS, WIN


def moves(position, player):
    counts, total = position
    if sum(counts) == 0:
        yield WIN if player else LOSS
    for rest, count in enumerate(counts):
        if count and (total + rest) % 3:
            yield counts[:rest] + (count - 1,) + counts[rest + 1:], (total + rest) % 3


def sample(size):
    return tuple(random.randint(0, size) for _ in range(3)), 0
