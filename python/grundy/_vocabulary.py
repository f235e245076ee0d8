"""What a rule file imports. Compiled rules have these built in; here they serve plain Python and editors."""

from collections.abc import Callable
from enum import Enum
from typing import Any, Final, NamedTuple, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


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

    @property
    def again(self) -> bool:
        return False


class ExtraTurn(NamedTuple):
    """It is apart from `NamedMove`, which rule files may unpack into three."""

    to: Any
    name: str | None
    points: int
    again: bool


class Case(NamedTuple):
    start: Any
    player: int
    constants: dict[str, Any]


def split(*parts: object) -> Split:
    """Independent parts: each later move is made in one of them. A `split` among them is flattened."""
    return Split(inner for part in parts for inner in (part if type(part) is Split else (part,)))


def move(to: object, name: str | None = None, points: int = 0, again: object = False) -> NamedMove | ExtraTurn:
    """The move to `to`, with a name to show, points for the mover in a scoring game, or another turn for the mover."""
    return ExtraTurn(to, name, points, True) if again else NamedMove(to, name, points)


def symmetry(function: Function, /) -> Function:
    """Marks the function that gives one representative for positions of equal value. Here it does nothing."""
    return function


def output(function: Function, /) -> Function:
    """Marks the function of `starts` and `results` that gives a judge's whole output. Here it does nothing."""
    return function


def picture(function: Function, /) -> Function:
    """Marks the function that gives a position as rows of text. Here it does nothing."""
    return function


def case(start: object, player: int = 0, **constants: object) -> Case:
    """A start that brings its own first player, or its own values of the game's constants."""
    return Case(start, player, constants)
