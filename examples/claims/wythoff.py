"""grundy prove examples/wythoff.py examples/claims/wythoff.py"""
from math import isqrt


def second_wins(position):
    low, high = sorted(position)
    gap = high - low
    return low == (gap + isqrt(5 * gap * gap)) // 2
