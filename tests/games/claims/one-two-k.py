"""grundy prove tests/games/one-two-k.py tests/games/claims/one-two-k.py --from 0,3 --to 1000000000000000000,9"""


def second_wins(position):
    cell, k = position
    if k % 3:
        return cell % 3 == 0
    cell %= k + 1
    return cell % 3 == 0 and cell != k
