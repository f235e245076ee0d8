"""Remove a piece of your colour whose two neighbours share it (LeetCode 2038). Player 0 has A."""
from random import choice, randint


def moves(s, player):
    for i in range(1, len(s) - 1):
        if s[i - 1:i + 2] == "AB"[player] * 3:
            yield s[:i] + s[i + 1:]


def sample(size):
    return "".join(choice("AB") * randint(1, 4) for _ in range(randint(1, size + 1)))
