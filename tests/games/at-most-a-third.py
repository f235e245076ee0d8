"""Take at least one stone and at most a third of the heap."""


def moves(n):
    for take in range(1, n // 3 + 1):
        yield n - take
