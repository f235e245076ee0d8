"""No formula fits this game."""


def moves(n):
    if n > 0 and pow(n + 2, 65537, 1000003) % 5 < 3:
        yield n - 1
