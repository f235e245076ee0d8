"""grundy prove tests/games/laskers-nim.py tests/games/claims/laskers-nim.py"""


def grundy(n):
    return n and n + (n % 4 == 3) - (n % 4 == 0)
