"""grundy prove examples/stair-game.py examples/claims/stair-game.py"""


def grundy(stairs):
    _, second, _, fourth = stairs
    return second ^ fourth
