"""grundy prove tests/games/counter-game.py tests/games/claims/counter-game.py --from 1"""


def grundy(n):
    return (n - 1).bit_count() % 2
