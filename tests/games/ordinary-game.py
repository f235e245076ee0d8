"""Delete an inner character, unless that brings two equal ones together (AtCoder ABC048 D)."""
from random import choice, randint


def moves(s):
    for i in range(1, len(s) - 1):
        if s[i - 1] != s[i + 1]:
            yield s[:i] + s[i + 1:]


def sample(size):
    s = choice("abc")
    for _ in range(randint(2, min(size + 2, 12))):
        s += choice("abc".replace(s[-1], ""))
    return s
