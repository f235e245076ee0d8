"""Take no more stones than the move before took. A position is (stones, limit)."""


def moves(position):
    stones, limit = position
    for take in range(1, min(stones, limit) + 1):
        yield stones - take, take
