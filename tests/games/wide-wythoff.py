"""Wythoff's game in which the amounts taken from both heaps may differ by 1 (Fraenkel)."""


def moves(position):
    a, b = position
    for x in range(a):
        yield x, b
    for y in range(b):
        yield a, y
    for take in range(1, a + 1):
        for other in range(max(take - 1, 1), min(take + 1, b) + 1):
            yield a - take, b - other
