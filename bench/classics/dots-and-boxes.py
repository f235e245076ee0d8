"""Dots and Boxes on ROWS x COLS boxes; start at 0. It imitates an extra turn: after a box the low bit is set,
and the other side's only move is to clear it. The other bits are the lines drawn."""
from grundy import move

SCORING = True
ROWS = 2
COLS = 2
ACROSS = (ROWS + 1) * COLS
LINES = [2 << i for i in range(ACROSS + ROWS * (COLS + 1))]
BOXES = [LINES[r * COLS + c] | LINES[(r + 1) * COLS + c] | LINES[ACROSS + r * (COLS + 1) + c] * 3
         for r in range(ROWS) for c in range(COLS)]
SIDES = [(line, [box for box in BOXES if box & line]) for line in LINES]


def moves(drawn):
    if drawn & 1:
        yield move(drawn - 1, name="wait")
        return
    for line, boxes in SIDES:
        if not drawn & line:
            after = drawn | line
            made = sum(after & box == box for box in boxes)
            yield move(after | (made > 0), points=made)
