"""grundy prove examples/lieges-of-legendre.py examples/claims/lieges-of-legendre.py --from 0,1 --to 1000000000,1"""


def grundy(pile):
    cows, k = pile
    if cows < 5:
        return [0, 1, 0, 1, 2][cows]
    if cows % 2:
        return 0
    return 2 if grundy((cows // 2, k)) == 1 else 1
