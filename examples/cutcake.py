"""Cutcake, from "Winning Ways". Left cuts a piece between two columns, and Right between two rows."""
from grundy import move, picture, split

SIDES = ("Lefty", "Rita")


def moves(piece, player):
    rows, columns = piece
    if player == 0:
        for cut in range(1, columns // 2 + 1):
            yield move(split((rows, cut), (rows, columns - cut)), name=f"cut after column {cut}")
    else:
        for cut in range(1, rows // 2 + 1):
            yield move(split((cut, columns), (rows - cut, columns)), name=f"cut after row {cut}")


@picture
def cake(piece):
    rows, columns = piece
    return ["#" * columns] * rows if max(piece) <= 40 else f"{rows} rows by {columns} columns"
