"""Delete two different neighbouring characters (Codeforces 1373B)."""
from random import choice, randint


def moves(s):
    for i in range(len(s) - 1):
        if s[i] != s[i + 1]:
            yield s[:i] + s[i + 2:]


def sample(size):
    return "".join(choice("01") for _ in range(randint(1, min(2 * size, 14))))
