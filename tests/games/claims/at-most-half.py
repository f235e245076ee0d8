"""grundy prove tests/games/at-most-half.py tests/games/claims/at-most-half.py"""


def second_wins(n):
    return n & (n + 1) == 0
