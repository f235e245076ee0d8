"""Take a number from the set, and all its divisors go with it."""


def moves(left):
    for x in sorted(left):
        yield left - {d for d in left if x % d == 0}
