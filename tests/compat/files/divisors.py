"""A turn takes a number and its divisors out of a frozenset. It defines every hook."""
import random

from grundy import move


def moves(numbers):
    for chosen in sorted(numbers):
        yield move({n for n in numbers if chosen % n}, name=f"take {chosen}")


def read(words):
    for word in words[1:]:
        yield frozenset(int(n) for n in word.split(","))


def answer(start, result, index):
    fields = result.winner, result.grundy, result.score, result.plies, result.player, result.move
    return f"Case #{index + 1}: {len(start)} {fields}"


def sample(size):
    numbers = list(range(1, size + 4))
    random.shuffle(numbers)
    return frozenset(random.sample(numbers, random.randrange(1, min(size, 6) + 1)) + [random.choice(numbers)])


def write_all(starts):
    return f"{len(starts)}\n" + "".join(",".join(map(str, sorted(start))) + "\n" for start in starts)
