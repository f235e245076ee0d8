"""Multiply a product, at first 1, by 2 to 9; reaching n wins (UVa 847). A position is the factor still needed."""


def moves(needed):
    if needed > 1:
        for factor in range(2, 10):
            yield -(-needed // factor)
