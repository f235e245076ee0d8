"""Clobber from the chequered start (position 0), as (mover's stones, other's stones).
The first player has the corner."""
ROWS = 4
COLS = 4
CELLS = [(r, c) for r in range(ROWS) for c in range(COLS)]
START = tuple(sum(1 << r * COLS + c for r, c in CELLS if (r + c) % 2 == side) for side in (0, 1))
NEAR = [sum(1 << a * COLS + b for a, b in CELLS if abs(a - r) + abs(b - c) == 1) for r, c in CELLS]


def moves(position, player):
    mine, other = position or (START[player], START[1 - player])
    stones = mine
    while stones:
        stone = stones & -stones
        stones ^= stone
        targets = NEAR[stone.bit_length() - 1] & other
        while targets:
            target = targets & -targets
            targets ^= target
            yield other ^ target, mine ^ stone ^ target
