"""Cram on a set of cells, split into connected regions by BFS."""
from collections import deque

from grundy import split


def regions(cells):
    cells = set(cells)
    while cells:
        start = min(cells)
        cells.remove(start)
        queue, region = deque([start]), [start]
        while queue:
            r, c = queue.popleft()
            for near in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
                if near in cells:
                    cells.remove(near)
                    queue.append(near)
                    region.append(near)
        top, left = min(r for r, _ in region), min(c for _, c in region)
        yield frozenset((r - top, c - left) for r, c in region)


def moves(cells):
    if isinstance(cells, tuple):
        cells = frozenset((r, c) for r in range(cells[0]) for c in range(cells[1]))
    for r, c in cells:
        for other in ((r + 1, c), (r, c + 1)):
            if other in cells:
                yield split(*regions(cells - {(r, c), other}))
