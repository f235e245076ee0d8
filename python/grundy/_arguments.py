"""Checks what users pass, so that the engine gets only what its types can hold."""

import math
import numbers
import operator
import os
import re
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias

from . import _native
from ._errors import InputError
from ._vocabulary import Case, Split, split

Point: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
Need: TypeAlias = Literal["winner", "move", "value", "all"]
Path: TypeAlias = str | os.PathLike[str]
Settings: TypeAlias = tuple[tuple[str, object], ...]

LARGEST = 2**63 - 1
_SIZE = r"\s*(\d+\.?\d*|\.\d+)\s*(?:([KMGTPE])(?:I?B)?|B)?\s*"


def expected(name: str, what: str, value: object) -> InputError:
    try:
        shown = reprlib.repr(value)
    except ValueError:  # Python prints no int of thousands of digits.
        shown = "so large a number"
    return InputError(f"{name} must be {what}, not {shown}")


def whole(name: str, value: Any, least: int = 0, most: int = LARGEST) -> int:
    try:
        if least <= (number := operator.index(value)) <= most:
            return number
    except TypeError:
        pass
    raise expected(name, f"a whole number from {least} to {most}", value)


def optional_whole(name: str, value: object, least: int = 0, most: int = LARGEST) -> int | None:
    return None if value is None else whole(name, value, least, most)


def seconds(name: str, value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, numbers.Real) and not value <= 0 and value <= LARGEST:
        return float(value)
    raise expected(name, "a finite number of seconds above 0", value)


def flag(name: str, value: Any) -> bool:
    """A truth value. `misere="no"` would silently be true."""
    if value is True or value is False or getattr(value, "ndim", 0) == 0 and value in (0, 1):
        return bool(value)
    raise expected(name, "True or False", value)


def _bytes(size: object) -> int:
    if isinstance(size, str):
        found = re.fullmatch(_SIZE, size.upper())
        count = float(found[1]) * 1024 ** " KMGTPE".index(found[2] or " ") if found else 0
    else:
        count = size if isinstance(size, numbers.Real) else 0
    if not 1 <= count <= LARGEST:
        raise expected("max_memory", 'a number of bytes above 0, or a size such as "500M" or "2G"', size)
    return math.ceil(count)


def budget(threads: object = None, max_memory: object = None, max_time: object = None) -> _native.Budget:
    """Limits whose clock starts now."""
    return _native.Budget(
        None if threads is None else whole("threads", threads, 1, 2**31 - 1),
        None if max_memory is None else _bytes(max_memory),
        None if max_time is None else seconds("max_time", max_time),
    )


def is_second(player: object) -> bool:
    return (player if type(player) is int and 0 <= player <= 1 else whole("player", player, 0, 1)) == 1


def end(name: str, value: object) -> tuple[int, int | None]:
    """An end of a range: a number and `None`, or a pair."""
    try:
        match _native.frozen(value):
            case int(number):
                return int(number), None
            case (int(first), int(second)):
                return int(first), int(second)
    except InputError:
        pass
    raise expected(name, "a 64-bit whole number, or a pair such as (10, 20)", value)


def optional_point(name: str, value: object) -> int | tuple[int, int] | None:
    """An end of a range, as a request gives it."""
    if value is None:
        return None
    first, second = end(name, value)
    return first if second is None else (first, second)


def text(name: str, value: object) -> str:
    if not isinstance(value, str) or not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise expected(name, "a string of Unicode text", value)
    return value


def need(value: object) -> str | None:
    return None if value is None else text("need", value)


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise expected(name, "a string or a path", value)
    return os.fsdecode(value)


def picture_file(value: object) -> tuple[str, bool]:
    """Its name, and whether it is a PNG."""
    name = path("file", value)
    if not name.lower().endswith((".svg", ".png")):
        raise expected("file", "a name that ends in .svg or .png", name)
    return name, name.lower().endswith(".png")


def settings(given: object) -> Settings:
    """A copy, which later changes to a list do not reach."""
    if given is None:
        return ()
    if not isinstance(given, Mapping):
        raise expected("set", 'a dict such as {"K": 2}', given)
    names = (text("a constant's name", name) for name in given)
    return tuple(zip(names, (_native.frozen(value, allows_dicts=True) for value in given.values())))


def start(parts: tuple[object, ...], player: object) -> tuple[tuple[object, ...], bool, Settings]:
    """The parts, whether player 1 moves, and the constants that a `case` brings."""
    for part in parts:
        if type(part) is Case:
            if len(parts) > 1:
                raise InputError("a case is a whole start, so it cannot be one part of a sum")
            return split(part.start), is_second(part.player), settings(part.constants)
    if not parts:
        raise InputError("give a position, or the parts of a sum")
    return split(*parts) if Split in map(type, parts) else parts, is_second(player), ()
