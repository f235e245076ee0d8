"""grundy prove tests/games/powers-of-k.py tests/games/claims/powers-of-k.py --from 0,2 --to 1000000000000000000,3"""


def second_wins(position):
    stones, k = position
    rest = stones % (k + 1)
    return rest % 2 == 0 and rest != k
