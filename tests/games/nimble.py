"""Move one coin to any square further left (HackerRank). A position counts the coins on each square."""
from random import randint


def moves(squares):
    for source, coins in enumerate(squares):
        for target in range(source if coins else 0):
            after = list(squares)
            after[source] -= 1
            after[target] += 1
            yield after


def sample(size):
    return tuple(randint(0, min(size, 3)) for _ in range(randint(1, min(size + 1, 6))))
