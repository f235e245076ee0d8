"""From a pile with its own k, take at least one stone and at most a k-th of them (AtCoder ARC091 F)."""


def moves(pile):
    stones, k = pile
    for left in range(stones - stones // k, stones):
        yield left, k
