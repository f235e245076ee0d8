def moves(n):
    while True:
        pass
    yield n
