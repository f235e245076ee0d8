"""Take from low to high stones (AtCoder ABC297 G). A position is (stones, low, high)."""
from random import randint


def moves(position):
    stones, low, high = position
    for take in range(low, min(high, stones) + 1):
        yield stones - take, low, high


def sample(size):
    low = randint(1, size)
    return randint(0, 10 * size), low, randint(low, 2 * size)
