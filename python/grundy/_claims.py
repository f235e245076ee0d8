"""The text of a claim, however it is given."""

from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeAlias

from . import _arguments as arguments
from . import _native
from ._arguments import Path
from ._errors import InputError, refusal
from ._results import Guess, Rule

Claim: TypeAlias = Path | Rule | Guess | Callable[[Any], object]


def _of_function(function: FunctionType) -> tuple[str, str]:
    from ._bundle import Bundle

    if function.__name__ not in ("second_wins", "grundy"):
        raise refusal("a claim's name says what it is about", "call the function `second_wins` or `grundy`")
    bundle = Bundle(function)
    bundle.define(function.__name__, function)
    recipe = bundle.recipe(function.__name__)
    if recipe.settings or recipe.rules is None:
        raise refusal("the claim uses a constant that is too large", "build it inside the claim, or in a file")
    return recipe.name, recipe.rules


def named_text(claim: Claim) -> tuple[str, str]:
    """What errors call it, and its text."""
    if isinstance(claim, Rule | Guess):
        return "<claim>", "\n".join(rule.python for rule in (claim if isinstance(claim, Guess) else [claim]))
    if isinstance(claim, FunctionType):
        return _of_function(claim)
    name = arguments.text("claim", arguments.path("claim", claim))
    if isinstance(claim, str) and ("\n" in claim or claim.startswith("def ")):
        return "<claim>", name
    text = _native.read_rules(name)
    if text is None:
        raise InputError(f"there is no claim file named {name!r}")
    return name, text
