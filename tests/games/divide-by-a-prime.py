"""Divide the number by one of its prime factors."""


def moves(n):
    factor, rest = 2, n
    while factor * factor <= rest:
        if rest % factor == 0:
            yield n // factor
            while rest % factor == 0:
                rest //= factor
        factor += 1
    if rest > 1:
        yield n // rest
