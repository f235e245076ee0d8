"""grundy prove examples/stick-game.py examples/claims/stick-game.py"""


def grundy(sticks):
    return [0, 1, 0, 1, 2, 3, 2][sticks % 7]
