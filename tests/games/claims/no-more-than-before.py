"""grundy prove tests/games/no-more-than-before.py tests/games/claims/no-more-than-before.py"""


def second_wins(position):
    stones, limit = position
    return stones == 0 or stones & -stones > limit
