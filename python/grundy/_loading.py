"""Built-in games and rule files."""

from collections.abc import Mapping

from . import _arguments as arguments
from . import _native
from ._arguments import Path
from ._errors import InputError
from ._game import Game
from ._recipe import Recipe

__version__ = _native.VERSION


def games() -> list[str]:
    """The names of the built-in games. One such as `octal:CODE` takes an argument."""
    return _native.games()


def _is_built_in(name: str) -> bool:
    return any(name.partition(":")[:2] == known.partition(":")[:2] for known in games())


def _recipe_of(game: Path) -> Recipe:
    name = arguments.text("game", arguments.path("game", game))
    is_path = not isinstance(game, str)
    if not is_path and _is_built_in(name):
        return Recipe(name)
    rules = _native.read_rules(name)
    if rules is None and is_path:
        raise InputError(f"there is no rule file named {name!r}")
    # Without rules, the engine refuses the name in its own words.
    return Recipe(name, rules)


def load(
    game: Path | Game,
    *,
    set: Mapping[str, object] | None = None,
    misere: bool = False,
    max_memory: int | str | None = None,
    max_time: float | None = None,
) -> Game:
    """The built-in game of this name, the rule file at this path, or a variant of a `Game`.

    `set` replaces constants, as in `{"K": 2}`. With `misere`, a player with no move wins. The limits are for the rule
    file's top-level code; later calls have their own.
    """
    base = game if isinstance(game, Game) else Game(_recipe_of(game))
    variant = base._varied(arguments.settings(set), arguments.flag("misere", misere))
    variant._loaded(arguments.budget(None, max_memory, max_time))
    return variant


def from_rules(
    rules: str,
    *,
    name: str = "<rules>",
    set: Mapping[str, object] | None = None,
    misere: bool = False,
    max_memory: int | str | None = None,
    max_time: float | None = None,
) -> Game:
    """The game that the text of a rule file describes. Errors call it `name`. The rest is as for `load`."""
    base = Game(Recipe(arguments.text("name", name), arguments.text("rules", rules)))
    return load(base, set=set, misere=misere, max_memory=max_memory, max_time=max_time)
