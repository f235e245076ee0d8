"""Subtract any divisor of the number, itself included."""


def moves(n):
    for divisor in range(1, n + 1):
        if n % divisor == 0:
            yield n - divisor
