"""What both searches share."""

from collections.abc import Callable, Iterator
from typing import Any

from .game import DRAW, LOSS, WIN, frozen, give_up, move, split, with_sorted_sets
from .hooks import HAS, moves, representative


def options(position: Any, player: int) -> Any:
    if HAS.sets_to_sort:
        position = with_sorted_sets(position)
    if HAS.sides:
        return moves(position, player)
    else:
        return moves(position)


def target_of(option: Any) -> Any:
    if HAS.move_objects:
        return option.to if isinstance(option, move) else option
    else:
        return option


def parts_of(position: Any) -> Any:
    if HAS.sums:
        return position if isinstance(position, split) else (position,)
    else:
        return (position,)


def is_ending(target: Any) -> bool:
    return target is WIN or target is LOSS or target is DRAW


def key_of(any_position: Any) -> Any:
    return frozen(representative(frozen(any_position)))


def settle(start: Any, find: Callable[[Any], Iterator[Any]], known: dict[Any, Any]) -> bool:
    """Puts `start` into `known`, unless play can go round in a circle.

    `find` yields each position that it must wait for. A stack of those calls stands in for recursion, and None marks
    the positions on it.
    """
    if start in known:
        return True
    known[start] = None
    stack = [find(start)]
    if HAS.cycles:
        path = [start]
    while stack:
        for wanted in stack[-1]:
            if wanted in known:
                if HAS.cycles:
                    for position in path:
                        del known[position]
                    return False
                else:
                    give_up("play can return to a position; export the game again with this input")
            known[wanted] = None
            stack.append(find(wanted))
            if HAS.cycles:
                path.append(wanted)
            break
        else:
            stack.pop()
            if HAS.cycles:
                path.pop()
    return True
