"""Lasker's Nim: take any number from a heap, or break it into two."""
from grundy import split


def moves(n):
    yield from range(n)
    for part in range(1, n // 2 + 1):
        yield split(part, n - part)
