"""Subtract 1, or halve and round down."""


def moves(n):
    if n > 0:
        yield n - 1
        yield n // 2
