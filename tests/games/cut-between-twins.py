"""Cut out a letter whose neighbours are equal, which leaves two strings (Codeforces 305E)."""
import random

from grundy import split


def moves(word):
    for at in range(len(word) - 2):
        if word[at] == word[at + 2]:
            yield split(word[:at + 1], word[at + 2:])


def sample(size):
    return "".join(random.choices("xy", k=random.randint(1, 3 * size)))
