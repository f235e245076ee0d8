"""grundy prove examples/chessboard-game.py examples/claims/chessboard-game.py --from 1,1 --to 15,15"""


def second_wins(coin):
    return all(side % 4 in (1, 2) for side in coin)
