"""What Python 3.8 lacks."""

import math
from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import islice, tee
from typing import Any

cache = lru_cache(maxsize=None)


def gcd(*numbers: int) -> int:
    return reduce(math.gcd, numbers, 0)


def lcm(*numbers: int) -> int:
    return reduce(lambda a, b: a and abs(a // math.gcd(a, b) * b), numbers, 1)


def pairwise(items: Iterable[Any]) -> Any:
    first, second = tee(items)
    return zip(first, islice(second, 1, None))


def bit_count_of(number: int) -> int:
    return bin(number).count("1")


def is_integer_of(number: float) -> bool:
    return isinstance(number, int) or number.is_integer()


def removeprefix_of(text: str, prefix: str) -> str:
    return text[len(prefix) :] if text.startswith(prefix) else text


def removesuffix_of(text: str, suffix: str) -> str:
    return text[: len(text) - len(suffix)] if text.endswith(suffix) else text


def total_of(counter: dict[Any, int]) -> int:
    return sum(counter.values())
