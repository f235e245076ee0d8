"""Soldiers (Codeforces 142D): a turn moves 1 to K of one's own soldiers, all attacking or all retreating.

Each goes any distance along its row, never onto or past another soldier; without an enemy in the row, either way.
A player who cannot move loses, and endless play is a draw. A position is a tuple of rows of G, R and '-'.
Player 0 is green. The built-in `soldiers` is the same game.
"""
from itertools import combinations, product
from random import choice, randint, shuffle

from grundy import case, move

K = 1
SIDES = ("Green", "Red")
ANSWERS = ("First", "Second", "Draw")


def destinations(row, column, enemy, attack):
    """Where one soldier may go, if no friend is in the way."""
    if enemy not in row:
        return [to for to in range(len(row)) if to != column]
    target = row.index(enemy)
    if attack:
        return range(min(column, target) + 1, max(column, target))
    return range(column) if column < target else range(column + 1, len(row))


def after(grid, own, steps):
    """The grid once each (row, column) in steps has gone to its new column, or None if two soldiers meet."""
    rows = []
    for r, row in enumerate(grid):
        columns = [steps.get((r, c), c) for c, cell in enumerate(row) if cell == own]
        if len(columns) == 2 and columns[0] >= columns[1]:
            return None
        rows.append("".join(own if c in columns else cell.replace(own, "-") for c, cell in enumerate(row)))
    return tuple(rows)


def moves(grid, player):
    own, enemy = "GR"[player], "RG"[player]
    soldiers = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == own]
    for attack in (True, False):
        for count in range(1, min(K, len(soldiers)) + 1):
            for chosen in combinations(soldiers, count):
                for columns in product(*[destinations(grid[r], c, enemy, attack) for r, c in chosen]):
                    moved = after(grid, own, dict(zip(chosen, columns)))
                    if moved is not None:
                        steps = [f"row {r + 1}: {c + 1} -> {to + 1}" for (r, c), to in zip(chosen, columns)]
                        yield move(moved, name=", ".join(steps))


def read(words):
    yield case(tuple(words[3:]), K=int(words[2]))


def write(grid):
    return f"{len(grid)} {len(grid[0])} {K}\n" + "\n".join(grid) + "\n"


def sample(size):
    width = randint(2, min(size + 1, 5))
    rows = []
    for _ in range(randint(1, min(size, 3))):
        soldiers = choice(["GR"] * 10 + ["", "G", "R", "GG", "RR"])
        cells = list(soldiers + "-" * (width - len(soldiers)))
        shuffle(cells)
        rows.append("".join(cells))
    return case(tuple(rows), K=randint(1, 3))
