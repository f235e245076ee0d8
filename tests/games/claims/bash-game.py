"""grundy prove tests/games/bash-game.py tests/games/claims/bash-game.py --to 1000000000000000000,5"""


def grundy(position):
    stones, k = position
    return stones % (k + 1)
