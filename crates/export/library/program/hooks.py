"""What the other modules get from the game that is exported. None of this text goes into a program."""

from collections.abc import Callable
from typing import Any


class HAS:
    """What the game and its program have."""

    sides: bool
    misere: bool
    scoring: bool
    sums: bool
    splits: bool
    move_objects: bool
    endings: bool
    again: bool
    symmetry: bool
    floats: bool
    sets_to_sort: bool
    cases: bool
    constants: bool
    changing_constants: bool
    cycles: bool

    answer: bool
    answer_words: bool
    output: bool
    best_move: bool
    winning_moves: bool

    nimbers: bool
    minimax: bool
    plies: bool
    rule_of_values: bool
    lowering_move: bool
    rule_of_worths: bool
    rule_of_sums: bool


FIRST_PLAYER: int
ANSWERS: Any
moves: Callable[..., Any]
read: Callable[..., Any]
answer: Callable[..., Any]
representative: Callable[..., Any]
whole_output: Callable[..., Any]
set_constants: Callable[..., Any]
by_rule: Callable[..., Any]
