"""grundy prove tests/games/alice-and-brown.py tests/games/claims/alice-and-brown.py"""


def second_wins(position):
    x, y = position
    return abs(x - y) <= 1
