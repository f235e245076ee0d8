"""grundy prove examples/benches.py examples/claims/benches.py"""
EXCEPTIONS = {0: 0, 1: 0, 15: 0, 17: 2, 18: 2, 32: 2, 35: 0, 52: 2}
PERIOD = [4, 8, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 4, 5, 5, 9, 3, 3, 0, 1, 1, 3, 0, 2, 1, 1, 0, 4, 5, 3, 7]


def grundy(seats):
    return EXCEPTIONS[seats] if seats in EXCEPTIONS else PERIOD[seats % 34]
