"""Divide by an odd divisor above 1, or subtract 1 from a number above 1 (Codeforces 1370C)."""
from math import isqrt


def moves(n):
    if n > 1:
        yield n - 1
    for low in range(1, isqrt(n) + 1):
        if n % low == 0:
            for divisor in (low, n // low):
                if divisor > 1 and divisor % 2:
                    yield n // divisor
