"""`@grundy.game`."""

from __future__ import annotations

import sys
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any, overload

from . import _arguments as arguments
from ._arguments import Settings
from ._bundle import MARKS, Bundle, underlying
from ._errors import Error
from ._game import HOOKS, Game
from ._recipe import Recipe

Function = Callable[..., Any]


class FunctionGame(Game):
    """A game made from a function. Calling it calls that function, under plain Python."""

    def __init__(self, function: Function, bundle: Bundle, scope: Mapping[str, object], asked: Recipe) -> None:
        super().__init__(asked)
        self.__wrapped__, self.__doc__ = function, function.__doc__
        self._bundle, self._scope = bundle, scope
        self._whole: Recipe | None = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__wrapped__(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        try:
            game = self._with_hooks(HOOKS)
            game._loaded()
        except Error:  # A function named `read` need not be about this game.
            game = self
        return Game.__reduce__(game)

    def _settled(self) -> Recipe:
        if self._whole is None:
            # On a copy, so that an error leaves nothing half defined.
            bundle = self._bundle.copy()
            self._whole = bundle.recipe(self.name).varied(self._recipe.settings, self._recipe.misere)
            self._bundle = bundle
        return self._whole

    def _with_hooks(self, hooks: Sequence[str]) -> Game:
        self._settled()
        bundle = self._bundle.copy()
        for name in hooks:
            value = self._scope.get(name)
            # `from random import sample` is no hook, and neither is `answer = 42`.
            is_hook = name.isupper() or _globals(value) is _globals(self)
            if value is not None and is_hook and name not in bundle.defined:
                bundle.define(name, value)
        if bundle.defined == self._bundle.defined:
            return self
        return FunctionGame(self.__wrapped__, bundle, self._scope, self._recipe)

    def _varied(self, settings: Settings, misere: bool) -> Game:
        self._settled()
        return FunctionGame(self.__wrapped__, self._bundle, self._scope, self._recipe.varied(settings, misere))


def _globals(function: object) -> object:
    return getattr(underlying(function), "__globals__", None)


def _scope_of(function: FunctionType) -> Mapping[str, object]:
    """The names beside a function: its module's, behind those that the function around it has by now."""
    frame: Any = sys._getframe()
    while frame and not any(constant is function.__code__ for constant in frame.f_code.co_consts):
        frame = frame.f_back
    if frame is None or frame.f_locals is function.__globals__:
        return function.__globals__
    local = {name: frame.f_locals[name] for name in ("MISERE", "SCORING", *HOOKS) if name in frame.f_locals}
    return ChainMap(local, function.__globals__)


@overload
def game(moves: Function, /, **names: Any) -> FunctionGame: ...
@overload
def game(
    *,
    set: Mapping[str, object] | None = None,
    misere: bool | None = None,
    scoring: bool | None = None,
    answers: Sequence[str] | None = None,
    read: Function | None = None,
    write: Function | None = None,
    write_all: Function | None = None,
    sample: Function | None = None,
    answer: Function | None = None,
    symmetry: Function | None = None,
    output: Function | None = None,
    picture: Function | None = None,
) -> Callable[[Function], FunctionGame]: ...
def game(moves: Function | None = None, /, **names: Any) -> FunctionGame | Callable[[Function], FunctionGame]:
    """Compiles a function as the `moves` of a rule file, with the constants, helpers and imports that it uses.

    Their values are taken now; a name that is defined only further down is taken when the game is first used.
    `set` replaces constants. `misere`, `scoring`, `answers`, `read`, `write`, `write_all`, `sample` and `answer` give
    the other names of a rule file. Without them, `MISERE` and `SCORING` are looked for beside the function now, and
    the rest when `check`, `judge` or `guess` needs them. `symmetry`, `output` and `picture` are the functions that a
    rule file would mark so.
    """
    keywords = {name.lower(): name for name in ("MISERE", "SCORING", *HOOKS)}
    for unknown in names.keys() - {*keywords, "set", *MARKS}:
        raise TypeError(f"game() got an unexpected keyword argument {unknown!r}")
    if moves is None:
        return lambda moves: game(moves, **names)
    function = underlying(moves)
    if not isinstance(function, FunctionType):
        raise arguments.expected("what `game` compiles", "a function written in Python", moves)

    scope, bundle = _scope_of(function), Bundle(function)
    given = {name: names[keyword] for keyword, name in keywords.items() if names.get(keyword) is not None}
    for name in ("MISERE", "SCORING"):
        if (value := given.pop(name, scope.get(name))) is not None:
            bundle.define(name, arguments.flag(name, value))
    for name, value in {"moves": moves, **given}.items():
        bundle.define(name, value)
    for mark in MARKS:
        if names.get(mark) is not None:
            bundle.declare(mark, names[mark])
    is_whole = bundle.settle()
    made = FunctionGame(moves, bundle, scope, Recipe(function.__name__, settings=arguments.settings(names.get("set"))))
    if is_whole:
        made._loaded()
    return made
