"""Move a chip 1, 2 or k cells toward cell 0 (Codeforces 1194D). A position is (cell, k), with k from 3."""
from random import randint


def moves(position):
    cell, k = position
    for step in (1, 2, k):
        if step <= cell:
            yield cell - step, k


def sample(size):
    return randint(0, 5 * size), randint(3, 3 + size)
