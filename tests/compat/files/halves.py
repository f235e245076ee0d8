def moves(n):
    for take in range(1, n + 1):
        yield n // (n - take) - 2
