"""Take 1 or 2 stones, or pass while any are left. Endless play is a draw."""


def moves(n):
    for take in range(min(n, 2) + 1 if n else 0):
        yield n - take
