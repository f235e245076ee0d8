"""grundy prove tests/games/late-change.py tests/games/claims/late-change.py"""


def grundy(n):
    return n % 3 if n <= 10**6 else (1, 3, 2, 0)[n % 4]
