"""Fibonacci Nim as the judge asks it: a start is one number, and later positions also hold the limit."""


def moves(position):
    stones, limit = (position, position - 1) if isinstance(position, int) else position
    for take in range(1, min(stones, limit) + 1):
        yield stones - take, min(2 * take, stones - take)
