"""The exceptions, with the command line's messages."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

Class = TypeVar("Class", bound=type)


def public(cls: Class) -> Class:
    """Makes tracebacks and pickles say `grundy.Name`, which stays true when private modules move."""
    cls.__module__ = "grundy"
    return cls


@public
@dataclass(frozen=True)
class Place:
    """A stretch of one line of the user's text. Lines and columns count characters from 1."""

    source: str
    line: int
    column: int
    length: int
    excerpt: str = field(repr=False)
    """The line with the stretch underlined."""


@public
class Error(Exception):
    """Anything that grundy raises. Its text is the command line's; the attributes hold the pieces."""

    def __init__(
        self,
        text: str,
        *,
        message: str | None = None,
        place: Place | None = None,
        notes: Sequence[str] = (),
        hint: str | None = None,
    ) -> None:
        super().__init__(text)
        self.message = text if message is None else message
        self.place = place
        self.notes = list(notes)
        self.hint = hint


@public
class InputError(Error, ValueError):
    """A bad argument, position, input or rule: exit code 2 on the command line."""


@public
class LimitError(Error):
    """A limit of size, memory or time was reached: exit code 3 on the command line."""

    computed: int | None = None
    """From `Game.period`, how many heaps were searched."""


@public
class InternalError(Error):
    """A bug in grundy. The game forgets what it had solved, and can still be used."""


class Cancelled(Error):
    """The work was stopped for a signal, whose handler raised nothing. Users never see it."""


def from_engine(
    kind: str,
    text: str,
    message: str,
    place: tuple[str, int, int, int, str] | None,
    notes: list[str],
    hint: str | None,
) -> Error:
    cls = {"InputError": InputError, "LimitError": LimitError, "Cancelled": Cancelled}[kind]
    return cls(text, message=message, place=Place(*place) if place else None, notes=notes, hint=hint)


def refusal(message: str, hint: str, place: Place | None = None, cls: type[Error] = InputError) -> Error:
    """An error of the package's own, laid out as the engine's are."""
    lines = [message, *([place.excerpt] if place else []), f"hint: {hint}"]
    return cls("\n".join(lines), message=message, place=place, hint=hint)
