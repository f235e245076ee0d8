"""Kayles: knock down one pin, or two neighbours."""
from grundy import split


def moves(n):
    for take in (1, 2):
        for left in range(n - take + 1):
            yield split(left, n - take - left)
