"""Turn any number of neighbouring x into dots, starting at the left end of their run."""
from random import choice, randint


def moves(s):
    for start in range(len(s)):
        if start == 0 or s[start - 1] == ".":
            end = start
            while end < len(s) and s[end] == "x":
                end += 1
                yield s[:start] + "." * (end - start) + s[end:]


def sample(size):
    return "".join(choice("xxx.") for _ in range(randint(1, min(3 * size, 16))))
