"""Take 2i stones from a pile, and put i of them on the other (AtCoder ARC072 D)."""


def moves(position):
    x, y = position
    for i in range(1, x // 2 + 1):
        yield x - 2 * i, y + i
    for i in range(1, y // 2 + 1):
        yield x + i, y - 2 * i
