"""grundy prove tests/games/decrement-or-halve.py tests/games/claims/decrement-or-halve.py"""


def second_wins(n):
    return n == 0 or (n & -n).bit_length() % 2 == 0
