"""What a rule file imports. Compiled rules have these built in; here they serve plain Python and editors."""

from enum import Enum
from typing import Any, Final, NamedTuple


class Ending(Enum):
    """A move that ends the whole game, with this result for the mover."""

    WIN = 1
    LOSS = -1
    DRAW = 0

    def __repr__(self) -> str:
        return self.name


WIN: Final = Ending.WIN
"""The move ends the whole game, and the mover wins."""
LOSS: Final = Ending.LOSS
"""The move ends the whole game, and the mover loses."""
DRAW: Final = Ending.DRAW
"""The move ends the whole game in a draw."""


class Split(tuple[Any, ...]):
    __slots__ = ()

    def __repr__(self) -> str:
        return f"split({', '.join(map(repr, self))})"


class NamedMove(NamedTuple):
    to: Any
    name: str | None
    points: int


class Case(NamedTuple):
    start: Any
    player: int
    constants: dict[str, Any]


def split(*parts: object) -> Split:
    """Independent parts: each later move is made in one of them. A `split` among them is flattened."""
    return Split(inner for part in parts for inner in (part if type(part) is Split else (part,)))


def move(to: object, name: str | None = None, points: int = 0) -> NamedMove:
    """The move to `to`, with a name to show, points for the mover in a scoring game, or both."""
    return NamedMove(to, name, points)


def case(start: object, player: int = 0, **constants: object) -> Case:
    """A start that brings its own first player, or its own values of the game's constants."""
    return Case(start, player, constants)
