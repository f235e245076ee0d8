"""A token moves along an edge of a tree, and the vertex that it leaves is gone. A position is (vertex, previous)."""
from random import randint

from grundy import case

EDGES = []


def moves(position):
    vertex, previous = position
    for neighbour in EDGES[vertex]:
        if neighbour != previous:
            yield neighbour, vertex


def sample(size):
    count = randint(1, size + 2)
    edges = [[] for _ in range(count + 1)]
    for child in range(2, count + 1):
        parent = randint(1, child - 1)
        edges[parent].append(child)
        edges[child].append(parent)
    return case((1, 0), EDGES=edges)
