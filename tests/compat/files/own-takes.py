"""Each case brings its own moves, and its own first player."""
from random import randint

from grundy import case

TAKES = (1, 2)


def moves(stones):
    return [stones - take for take in TAKES if take <= stones]


def read(words):
    stones, player, *takes = map(int, words)
    yield case(stones, player=player, TAKES=takes)


def sample(size):
    return case(randint(0, 9 * size), TAKES=(1, randint(2, 4)))


def write_all(cases):
    return "".join(f"{each.start} {each.player} {each.constants['TAKES']}\n" for each in cases)
