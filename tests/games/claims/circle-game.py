"""grundy prove tests/games/circle-game.py tests/games/claims/circle-game.py"""


def second_wins(piles):
    mine, yours = piles
    return mine <= yours
