"""Sprague-Grundy values."""

from collections.abc import Iterator
from typing import Any

from .game import LOSS, WIN, move, split
from .hooks import HAS, by_rule
from .walk import key_of, options, settle

# The value of a part with a move that wins at once. Nobody moves to such a part.
WINS_AT_ONCE = -1

grundy_values: dict[Any, Any] = {}


def find_grundy_value(part: Any) -> Iterator[Any]:
    """The least value that no move reaches. Several parts are worth the XOR of their values."""
    if HAS.rule_of_values:
        grundy_values[part] = by_rule(part, 0)
        if grundy_values[part] is not None:
            return
    reached = set()
    for option in options(part, 0):
        if HAS.move_objects:
            if isinstance(option, move):
                option = option.to
        if HAS.endings:
            if option is WIN:
                grundy_values[part] = WINS_AT_ONCE
                return
            if option is LOSS:
                continue
        if HAS.splits:
            xor = 0
            for piece in option if isinstance(option, split) else (option,):
                piece = key_of(piece)
                value = grundy_values.get(piece)
                if value is None:
                    yield piece
                    value = grundy_values[piece]
                if HAS.endings:
                    if value == WINS_AT_ONCE:
                        xor = value
                        break
                xor ^= value
            reached.add(xor)
        else:
            option = key_of(option)
            value = grundy_values.get(option)
            if value is None:
                yield option
                value = grundy_values[option]
            reached.add(value)
    least = 0
    while least in reached:
        least += 1
    grundy_values[part] = least


def nim_sum(parts: Any) -> Any:
    xor = 0
    for part in parts:
        part = key_of(part)
        if HAS.cycles:
            if not settle(part, find_grundy_value, grundy_values):
                return None
        else:
            settle(part, find_grundy_value, grundy_values)
        if HAS.endings:
            if grundy_values[part] == WINS_AT_ONCE:
                return WINS_AT_ONCE
        xor ^= grundy_values[part]
    return xor
