"""What a game is made from, which is also what its pickle holds."""

from typing import NamedTuple

from . import _native
from ._arguments import Settings
from ._errors import Error, Place


class Origin(NamedTuple):
    """A range of bytes in one line of the user's Python."""

    source: str
    line: int
    text: str
    start: int
    end: int

    def place(self) -> Place:
        return Place(*_native.underline(*self))


class Link(NamedTuple):
    """Where a range of bytes in one line of generated rules came from."""

    line: int
    start: int
    end: int
    origin: Origin


class Recipe(NamedTuple):
    name: str
    rules: str | None = None
    """`None` for a built-in game."""
    settings: Settings = ()
    misere: bool = False
    links: tuple[Link, ...] = ()

    def varied(self, settings: Settings, misere: bool) -> "Recipe":
        return self._replace(settings=tuple(dict(self.settings + settings).items()), misere=self.misere or misere)

    def load(self, budget: _native.Budget) -> _native.Engine:
        return _native.Engine(self.name, self.rules, self.settings, self.misere, budget)

    def plain(self) -> tuple[object, ...]:
        """Built-in types alone, so that a pickle names no private class."""
        return *self[:-1], tuple((*link[:-1], tuple(link.origin)) for link in self.links)

    def point_at_origin(self, error: Error) -> None:
        """Moves an error's place from the generated rules to the user's own line."""
        place = error.place
        if self.rules is None or place is None or place.source != self.name:
            return
        links = [link for link in self.links if link.line == place.line]
        if not links:
            return
        line = self.rules.split("\n")[place.line - 1]
        start, fault = len(line[: place.column - 1].encode()), line[place.column - 1 :][: place.length].encode()
        around = [link for link in links if link.start <= start and start + len(fault) <= link.end]
        origin = min(around, key=lambda link: link.end - link.start).origin if around else links[0].origin
        # The fault may be a piece of an expression, such as a method's name.
        if (found := origin.text.encode().find(fault, origin.start, origin.end)) >= 0:
            origin = origin._replace(start=found, end=found + len(fault))
        error.place = origin.place()
        error.args = (str(error).replace(place.excerpt, error.place.excerpt),)
