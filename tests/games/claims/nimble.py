"""grundy prove tests/games/nimble.py tests/games/claims/nimble.py"""


def grundy(squares):
    _, first, second, third = squares
    return first % 2 ^ second % 2 * 2 ^ third % 2 * 3
