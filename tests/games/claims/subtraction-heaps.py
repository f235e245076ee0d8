"""grundy prove tests/games/subtraction-heaps.py tests/games/claims/subtraction-heaps.py"""
VALUES = (0, 0, 1, 1, 0, 2, 1, 3, 0, 2, 1)


def grundy(heaps):
    a, b = heaps
    return VALUES[a % 11] ^ VALUES[b % 11]
