"""A turn takes any card, and scores its number."""
from random import randint

from grundy import move

SCORING = True


def moves(cards):
    for place, card in enumerate(cards):
        yield move(cards[:place] + cards[place + 1:], points=card)


def sample(size):
    return tuple(randint(1, 10 * size) for _ in range(randint(1, size + 2)))
