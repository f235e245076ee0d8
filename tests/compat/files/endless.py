def moves(n):
    yield n + 1
