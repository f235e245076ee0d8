"""Writes the value of a constant as an expression of a rule file."""

import operator
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any

from ._errors import Error, LimitError, refusal
from ._recipe import Origin
from ._vocabulary import Case, Ending, ExtraTurn, NamedMove, Split, case, move, split

MAX_NESTING = 50
MAX_CHARACTERS = 1 << 20
LONG = 1000


def is_long_and_flat(value: object) -> bool:
    """Whether it is better passed as a setting, to which a rule file's limit of size does not apply."""
    if not isinstance(value, list | tuple | set | frozenset) or isinstance(value, Split) or len(value) < LONG:
        return False
    return set(map(type, value)) <= {int, bool, str, type(None)}


class Literal:
    """`refer` gives the name, in the rules, of a function or of an ending."""

    def __init__(self, name: str, used_at: Origin, refer: Callable[[object], str]) -> None:
        self._name, self._used_at, self._refer = name, used_at, refer
        self._characters = 0

    def write(self, value: Any, depth: int = 0) -> str:
        if depth > MAX_NESTING:
            raise self._refusal(f"is nested more than {MAX_NESTING} deep, or holds itself", "flatten it")
        scalar = self._scalar(value)
        self._characters += 2 + len(scalar or "")
        if self._characters > MAX_CHARACTERS:
            hint = "only a flat list, tuple or set may be longer; or pass it with `set=`"
            raise refusal(f"`{self._name}` takes over 1 MiB as text", hint, self._used_at.place(), LimitError)
        return scalar or self._collection(value, depth + 1)

    def _refusal(self, fault: str, hint: str) -> Error:
        return refusal(f"`{self._name}` {fault}", hint, self._used_at.place())

    def _scalar(self, value: Any) -> str | None:
        numpy = sys.modules.get("numpy")
        if numpy and isinstance(value, numpy.integer | numpy.bool_):
            value = value.item()
        if value is None or isinstance(value, bool):
            return repr(value)
        if isinstance(value, str):
            return str.__repr__(value)
        if isinstance(value, float):
            return f"float('{float.__repr__(value)}')"
        if isinstance(value, int):
            if not -(2**127) <= value < 2**127:
                raise self._refusal("holds a number that does not fit in 128 bits", "use a smaller one")
            return str(operator.index(value))
        return self._refer(value) if isinstance(value, Ending) or callable(value) else None

    def _collection(self, value: Any, depth: int) -> str:
        def each(items: Iterable[object]) -> str:
            return "".join(f"{self.write(item, depth)}, " for item in items)

        if isinstance(value, Split | NamedMove | ExtraTurn):
            return f"{self._refer(split if isinstance(value, Split) else move)}({each(value)})"
        if isinstance(value, Case) and all(name.isidentifier() for name in value.constants):
            constants = "".join(f"{name}={each([item])}" for name, item in value.constants.items())
            return f"{self._refer(case)}({each(value[:2])}{constants})"
        if isinstance(value, tuple | list):
            return f"({each(value)})" if isinstance(value, tuple) else f"[{each(value)}]"
        if isinstance(value, set | frozenset):
            return f"{'set' if isinstance(value, set) else 'frozenset'}([{each(value)}])"
        if isinstance(value, range):
            return f"range({each([value.start, value.stop, value.step])})"
        if isinstance(value, deque):
            return f"{self._refer(deque)}([{each(value)}], {each([value.maxlen])})"
        if isinstance(value, dict):
            pairs = "{" + "".join(f"{self.write(key, depth)}: {each([item])}" for key, item in value.items()) + "}"
            if isinstance(value, defaultdict):
                return f"{self._refer(defaultdict)}({each([value.default_factory])}{pairs})"
            return f"{self._refer(Counter)}({pairs})" if isinstance(value, Counter) else pairs
        hint = "use numbers, bools, strings and None, in tuples, lists, sets and dicts"
        if hasattr(value, "tolist") and not isinstance(value, Enum):
            hint = "convert it with `.tolist()`"
        raise self._refusal(f"holds a value of type {type(value).__name__}, which rules cannot use", hint)
