"""Subtract a multiple of the smaller number from the larger; reaching 0 wins (UVa 10368)."""


def moves(position):
    low, high = sorted(position)
    if low > 0:
        for rest in range(high - low, -1, -low):
            yield low, rest
