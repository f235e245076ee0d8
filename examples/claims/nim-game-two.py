"""grundy prove examples/nim-game-two.py examples/claims/nim-game-two.py"""


def grundy(heap):
    return heap % 4


def second_wins(heap):
    return not heap & 3
