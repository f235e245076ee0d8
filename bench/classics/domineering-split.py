"""Domineering, where Left (player 0) lays upright dominoes. A position is the bitboard of one region's free cells,
moved to the corner. Start at -1, the whole board."""
from grundy import split

ROWS = 4
COLS = 4
FULL = (1 << ROWS * COLS) - 1
ROW = (1 << COLS) - 1
NOT_LAST = sum((ROW >> 1) << r * COLS for r in range(ROWS))
FIRST = FULL ^ NOT_LAST << 1


def grow(cells):
    return cells | (cells & NOT_LAST) << 1 | cells >> 1 & NOT_LAST | cells << COLS | cells >> COLS


def corner(cells):
    while not cells & ROW:
        cells >>= COLS
    while not cells & FIRST:
        cells >>= 1
    return cells


def regions(free):
    while free:
        region = free & -free
        while (more := grow(region) & free) != region:
            region = more
        free ^= region
        yield corner(region)


def moves(free, player):
    free &= FULL
    step = 1 if player else COLS
    todo = free & free >> step & (NOT_LAST if player else FULL)
    while todo:
        bit = todo & -todo
        todo ^= bit
        yield split(*regions(free ^ bit ^ bit << step))
