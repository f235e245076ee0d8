"""Nim in the format of the built-in game, with limits of its own: 1 to 8 heaps, each of an even size from 2 to 40."""

from random import randint

from grundy import split


def moves(heap):
    yield from range(heap)


def read(words):
    numbers = map(int, words)
    for _ in range(next(numbers)):
        yield split(*[next(numbers) for _ in range(next(numbers))])


def write_all(starts):
    lines = [str(len(starts))]
    for start in starts:
        heaps = [str(heap) for heap in start]
        lines += [str(len(heaps)), " ".join(heaps)]
    return "\n".join(lines) + "\n"


def sample(size):
    return split(*[2 * randint(1, min(size, 20)) for _ in range(randint(1, min(size, 8)))])
