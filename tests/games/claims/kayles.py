"""grundy prove tests/games/kayles.py tests/games/claims/kayles.py"""
EXCEPTIONS = {0: 0, 3: 3, 6: 3, 9: 4, 11: 6, 15: 7, 18: 3, 21: 4, 22: 6, 28: 5, 34: 6, 39: 3, 57: 4, 70: 6}


def grundy(pins):
    return EXCEPTIONS.get(pins, (4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7)[pins % 12])
