"""Cut one edge of a rooted tree, and all beyond it falls off. A tree is the sorted tuple of its subtrees."""
import random


def moves(tree):
    for at, branch in enumerate(tree):
        others = tree[:at] + tree[at + 1:]
        yield others
        yield from (tuple(sorted((*others, pruned))) for pruned in moves(branch))


def grown(edges):
    branches = []
    while edges:
        size = random.randint(1, edges)
        branches.append(grown(size - 1))
        edges -= size
    return tuple(sorted(branches))


def sample(size):
    return grown(random.randint(1, min(size + 2, 12)))
