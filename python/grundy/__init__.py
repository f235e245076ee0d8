"""Solves two-player games of perfect information: who wins, with which move, and why.

>>> import grundy
>>> kayles = grundy.load("octal:0.77")
>>> kayles.solve(27, 5).winner
'first'
>>> kayles.period().period
12

`load` gives a built-in game or a rule file, and `@game` compiles a function that yields moves.
"""

__all__ = [
    "DRAW",
    "LOSS",
    "WIN",
    "Answer",
    "Check",
    "Clues",
    "Error",
    "Export",
    "Game",
    "Guess",
    "InputError",
    "InternalError",
    "LimitError",
    "Move",
    "MoveResult",
    "Period",
    "Place",
    "Proof",
    "Rule",
    "Table",
    "Thermograph",
    "Value",
    "Verdicts",
    "case",
    "from_rules",
    "game",
    "games",
    "load",
    "move",
    "output",
    "picture",
    "split",
    "symmetry",
]

# Names are imported on first use, so that the `grundy` command does not wait for them, nor for `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._decorator import game
    from ._errors import Error, InputError, InternalError, LimitError, Place
    from ._game import Game
    from ._loading import from_rules, games, load
    from ._results import Answer, Check, Clues, Export, Guess, Move, MoveResult, Period, Proof, Rule, Verdicts
    from ._table import Table
    from ._value import Thermograph, Value
    from ._vocabulary import DRAW, LOSS, WIN, case, move, output, picture, split, symmetry

    __version__: str
else:
    _HOMES = {
        "_decorator": ["game"],
        "_errors": ["Error", "InputError", "InternalError", "LimitError", "Place"],
        "_game": ["Game"],
        "_loading": ["from_rules", "games", "load", "__version__"],
        "_results": "Answer Check Clues Export Guess Move MoveResult Period Proof Rule Verdicts".split(),
        "_table": ["Table"],
        "_value": ["Thermograph", "Value"],
        "_vocabulary": ["DRAW", "LOSS", "WIN", "case", "move", "output", "picture", "split", "symmetry"],
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                from importlib import import_module

                return globals().setdefault(name, getattr(import_module(f"{__name__}.{home}"), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
