"""Clobber on rows that `|` parts. Left has the stones `x`, and Right has `o`."""


def moves(board, player):
    own, other = "ox" if player else "xo"
    board = board.lower()
    width = (board + "|").index("|") + 1
    for at in range(len(board)):
        for to in (at - 1, at + 1, at - width, at + width):
            if board[at] == own and 0 <= to < len(board) and board[to] == other:
                cells = list(board)
                cells[at], cells[to] = ".", own
                yield "".join(cells)
