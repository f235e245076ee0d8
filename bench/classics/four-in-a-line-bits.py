"""Four in a line on a free grid, as a bitboard for each side, central cells first; start at (0, 0)."""
from grundy import DRAW, WIN

ROWS = 4
COLS = 4
FULL = (1 << ROWS * COLS) - 1
CELLS = [1 << i for i in sorted(range(ROWS * COLS),
                                key=lambda i: abs(i // COLS * 2 - ROWS + 1) + abs(i % COLS * 2 - COLS + 1))]
LINES = [sum(1 << (r + k * y) * COLS + c + k * x for k in range(4))
         for r in range(ROWS) for c in range(COLS) for y, x in ((0, 1), (1, 0), (1, 1), (1, -1))
         if r + 3 * y < ROWS and 0 <= c + 3 * x < COLS]


def moves(position, player):
    black, white = position
    for cell in CELLS:
        if (black | white) & cell:
            continue
        stones = (white if player else black) | cell
        if any(stones & line == line for line in LINES):
            yield WIN
        elif black | white | cell == FULL:
            yield DRAW
        else:
            yield (black, stones) if player else (stones, white)
