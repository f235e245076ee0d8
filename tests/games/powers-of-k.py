"""Take a power of k stones. A position is (stones, k); for k below 2 the loop never ends."""


def moves(position):
    stones, k = position
    take = 1
    while take <= stones:
        yield stones - take, k
        take *= k
