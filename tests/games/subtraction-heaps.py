"""Take 2, 5 or 6 stones from any one heap. A position is the tuple of heaps."""
from random import randint


def moves(heaps):
    for i, heap in enumerate(heaps):
        for take in (2, 5, 6):
            if take <= heap:
                yield heaps[:i] + (heap - take,) + heaps[i + 1:]


def sample(size):
    return tuple(randint(0, min(3 * size, 15)) for _ in range(randint(1, min(size, 3))))
