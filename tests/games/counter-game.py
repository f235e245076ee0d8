"""Halve a power of two; from any other number subtract the largest power of two below it (HackerRank)."""


def moves(n):
    if n > 1:
        power = 1 << (n.bit_length() - 1)
        yield n // 2 if n == power else n - power
