"""Benches (the tutorial's problem): a turn seats a couple on two free seats next to each other on one bench.

A player who finds no room loses. A position is the length of one run of free seats.
"""
from random import randint

from grundy import move, split

SIDES = ("Ann", "Ben")
ANSWERS = ("Ann", "Ben")


def moves(seats):
    for left in range(seats - 1):
        yield move(split(left, seats - left - 2), name=f"seats {left + 1} and {left + 2}")


def read(words):
    yield split(*map(int, words[1:]))


def write(benches):
    lengths = [str(seats) for seats in benches]
    return f"{len(lengths)}\n" + " ".join(lengths) + "\n"


def sample(size):
    return split(*[randint(1, 4 * size) for _ in range(randint(1, 3))])
