"""Add the difference of two members to a set that lacks it (Codeforces 346A). A common factor is rare, and decides."""
from random import randint
from random import sample as pick


def moves(numbers):
    for a in numbers:
        for b in numbers:
            if a > b and a - b not in numbers:
                yield numbers | {a - b}


def sample(size):
    return frozenset(pick(range(1, min(size + 4, 13)), randint(2, 3)))
