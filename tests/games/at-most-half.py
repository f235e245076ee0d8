"""Take at least one stone and at most half of the heap (UVa 1482)."""


def moves(n):
    for take in range(1, n // 2 + 1):
        yield n - take
