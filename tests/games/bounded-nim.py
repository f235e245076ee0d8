"""Take from 1 to k stones from one heap. A position is (heaps, k)."""
from random import randint


def moves(position):
    heaps, k = position
    for i, heap in enumerate(heaps):
        for take in range(1, min(heap, k) + 1):
            yield heaps[:i] + (heap - take,) + heaps[i + 1:], k


def sample(size):
    return tuple(randint(0, min(size + 2, 9)) for _ in range(randint(1, min(size, 3)))), randint(1, size)
