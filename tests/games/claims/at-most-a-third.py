"""grundy prove tests/games/at-most-a-third.py tests/games/claims/at-most-a-third.py"""


def second_wins(n):
    lost = 0
    while lost < n:
        lost = (3 * lost + 2) // 2
    return lost == n
