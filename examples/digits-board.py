"""Digits Square Board (HackerRank): a turn cuts one piece in two along a grid line.

The piece must have more than one cell and a digit that is not prime. A player who cannot cut loses.
A position is one piece, as a tuple of rows of digits. The built-in `digits-board` is the same game.
"""
from random import choice, randint

from grundy import move, split

SIDES = ("Alice", "Bob")
PRIMES = "2357"


def moves(piece):
    if all(digit in PRIMES for row in piece for digit in row):
        return
    for r in range(1, len(piece)):
        yield move(split(piece[:r], piece[r:]), name=f"cut below row {r}")
    for c in range(1, len(piece[0])):
        left = tuple(row[:c] for row in piece)
        right = tuple(row[c:] for row in piece)
        yield move(split(left, right), name=f"cut right of column {c}")


def read(words):
    tokens = iter(words)
    for _ in range(int(next(tokens))):
        n = int(next(tokens))
        yield tuple("".join(next(tokens) for _ in range(n)) for _ in range(n))


def write_case(board):
    return f"{len(board)}\n" + "".join(" ".join(row) + "\n" for row in board)


def write(board):
    return "1\n" + write_case(board)


def write_all(boards):
    return f"{len(boards)}\n" + "".join(write_case(board) for board in boards)


def sample(size):
    n = randint(1, min(size + 1, 10))
    digits = "14689" + PRIMES * randint(1, 10)
    return tuple("".join(choice(digits) for _ in range(n)) for _ in range(n))
