"""grundy prove examples/dawsons-chess.py examples/claims/dawsons-chess.py"""
EXCEPTIONS = {0: 0, 14: 0, 16: 2, 17: 2, 31: 2, 34: 0, 51: 2}
PERIOD = [8, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 4, 5, 5, 9, 3, 3, 0, 1, 1, 3, 0, 2, 1, 1, 0, 4, 5, 3, 7, 4]


def grundy(length):
    return EXCEPTIONS.get(length, PERIOD[length % 34])
