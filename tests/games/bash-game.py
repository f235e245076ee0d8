"""Take from 1 to k stones. A position is (stones, k)."""


def moves(position):
    stones, k = position
    for take in range(1, min(stones, k) + 1):
        yield stones - take, k
