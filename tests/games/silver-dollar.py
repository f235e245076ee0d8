"""Slide a coin left without passing another (POJ 1704). A position lists the coins' cells, counted from 1."""
from random import randint
from random import sample as pick


def moves(cells):
    for i, cell in enumerate(cells):
        for target in range(cells[i - 1] + 1 if i else 1, cell):
            yield cells[:i] + (target,) + cells[i + 1:]


def sample(size):
    top = min(size + 3, 12)
    return tuple(sorted(pick(range(1, top + 1), randint(1, top // 2))))
