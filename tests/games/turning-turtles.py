"""Turn a head to a tail, and if you like any one coin to its left."""
from random import choice, randint


def moves(coins):
    for i, coin in enumerate(coins):
        if coin == "H":
            after = coins[:i] + "T" + coins[i + 1:]
            yield after
            for j in range(i):
                yield after[:j] + ("T" if after[j] == "H" else "H") + after[j + 1:]


def sample(size):
    return "".join(choice("HT") for _ in range(randint(1, min(size + 1, 9))))
