"""What a rule file imports from `grundy`, and what the search needs of the machine. `game.hpp` is its twin."""

import sys
import threading
from collections import namedtuple
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NoReturn

from .hooks import HAS

WIN, LOSS, DRAW = object(), object(), object()

move = namedtuple("move", "to name points again", defaults=(None, 0, False))

print = partial(print, file=sys.stderr)


class split(tuple):  # type: ignore[type-arg]
    """Independent parts: each later move is made in one of them."""

    def __new__(cls, *parts: Any) -> Any:
        if cls in map(type, parts):
            parts = tuple(inner for part in parts for inner in (part if type(part) is cls else (part,)))
        return tuple.__new__(cls, parts)


class case:
    """A start with its own first player, or its own constants."""

    def __init__(self, start: Any, player: int = 0, **constants: Any) -> None:
        self.start, self.player, self.constants = start, player, constants


def frozen(position: Any) -> Any:
    """A position as a key: lists become tuples, and sets frozensets."""
    if HAS.floats:
        if isinstance(position, float) and position.is_integer():
            return int(position)
    else:
        try:
            hash(position)
            return position
        except TypeError:
            pass
    if isinstance(position, (list, tuple)):
        return tuple.__new__(tuple if isinstance(position, list) else type(position), map(frozen, position))
    return frozenset(position) if isinstance(position, set) else position


def read_words() -> list[str]:
    return sys.stdin.read().split()


def write_output(text: str) -> None:
    sys.stdout.write(text)


def give_up(why: str) -> NoReturn:
    sys.exit("error: " + why)


def with_sorted_sets(position: Any) -> Any:
    return position


def run_on_a_large_stack(program: Callable[[], None]) -> None:
    """The rules call themselves, perhaps more deeply than Python allows by default."""
    sys.setrecursionlimit(1 << 24)
    threading.stack_size(255 << 20)
    ThreadPoolExecutor().submit(program).result()
