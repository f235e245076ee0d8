"""Hex as a bitboard for each side, central cells first; start at (0, 0). Player 0 joins the top to the bottom."""
from grundy import WIN

SIZE = 4
TOP = (1 << SIZE) - 1
LEFT = sum(1 << r * SIZE for r in range(SIZE))
RIGHT = LEFT << SIZE - 1
BOTTOM = TOP << SIZE * (SIZE - 1)


def remoteness(cell):
    r, c = divmod(cell, SIZE)
    return abs(2 * r - SIZE + 1) + abs(2 * c - SIZE + 1) + abs(2 * (r + c) - 2 * SIZE + 2)


CELLS = [1 << cell for cell in sorted(range(SIZE * SIZE), key=remoteness)]


def joins(stones, start, goal):
    seen = stones & start
    while True:
        east, west = (seen & ~RIGHT) << 1, (seen & ~LEFT) >> 1
        more = (seen | east | west | (seen | east) >> SIZE | (seen | west) << SIZE) & stones
        if more == seen:
            return seen & goal
        seen = more


def moves(position, player):
    black, white = position
    for cell in CELLS:
        if (black | white) & cell:
            continue
        if player:
            yield WIN if joins(white | cell, LEFT, RIGHT) else (black, white | cell)
        else:
            yield WIN if joins(black | cell, TOP, BOTTOM) else (black | cell, white)
