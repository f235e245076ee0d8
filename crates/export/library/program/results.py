"""The `result` that a rule file's `answer` gets."""

from collections import namedtuple
from collections.abc import Iterator
from typing import Any

from .game import LOSS, WIN, frozen, move, split
from .hooks import HAS
from .minimax import WON, numbers_of, worth_of_move, worth_of_parts
from .nimbers import WINS_AT_ONCE, nim_sum
from .walk import options, parts_of, target_of

Result = namedtuple("Result", "to player part move winner grundy score plies winning_moves")

WinningMove = namedtuple("WinningMove", "to name part")


def worth_of(parts: Any, player: int) -> Any:
    """Above 0 if the player to move wins, and below 0 if that player loses."""
    if HAS.nimbers:
        xor = nim_sum(parts)
        if HAS.cycles:
            if xor is None:
                return worth_of_parts(parts, player)
        if HAS.endings:
            if xor == WINS_AT_ONCE:
                return 2
        return 1 if xor else -1
    else:
        return worth_of_parts(parts, player)


def rated_moves(parts: Any, player: int) -> Iterator[Any]:
    """Each move as its worth to the mover, its part, and what `moves` gave."""
    if HAS.nimbers:
        xor = nim_sum(parts)
    for index, part in enumerate(parts):
        if HAS.lowering_move:
            # Some part surely has a move to a lower value, which spares listing the moves of the other large ones.
            if xor and xor ^ nim_sum([part]) > nim_sum([part]) > 1000:
                continue
        if HAS.minimax:
            if HAS.sums:
                others = list(numbers_of(parts[:index] + parts[index + 1 :]))
            else:
                others = []
        for option in options(part, player):
            if HAS.nimbers:
                if HAS.cycles:
                    if xor is None:
                        yield worth_of_move(option, others, player), index, option
                        continue
                target = target_of(option)
                if HAS.endings:
                    if target is WIN or target is LOSS:
                        yield 2 if target is WIN else -2, index, option
                        continue
                    if xor == WINS_AT_ONCE:
                        yield -worth_of([*parts[:index], *parts_of(target), *parts[index + 1 :]], 0), index, option
                        continue
                yield 1 if nim_sum(parts_of(target)) == xor ^ nim_sum([part]) else -1, index, option
            else:
                yield worth_of_move(option, others, player), index, option


def described(option: Any, index: int) -> WinningMove:
    if HAS.sums:
        pieces = [frozen(piece) for piece in parts_of(target_of(option))]
        to = pieces[0] if len(pieces) == 1 else split(*pieces)
    else:
        to = frozen(target_of(option))
    if HAS.move_objects:
        if isinstance(option, move) and option.name is not None:
            return WinningMove(to, str(option.name), index)
    return WinningMove(to, None, index)


def result_of(parts: Any, player: int) -> Result:
    worth = worth_of(parts, player)
    to = part = name = grundy_value = score = plies = winning_moves = None
    if HAS.nimbers and not HAS.endings:
        grundy_value = nim_sum(parts)
    if HAS.scoring:
        score = worth
    if HAS.plies:
        if HAS.nimbers:
            plies = WON - abs(worth) if worth and nim_sum(parts) is None else None
        else:
            plies = WON - abs(worth) if worth else None
    if HAS.best_move:
        if HAS.scoring:
            candidates: Any = rated_moves(parts, player)
        else:
            candidates = rated_moves(parts, player) if worth >= 0 else ()
        for rating, index, option in candidates:
            if rating == worth:
                to, name, part = described(option, index)
                break
    if HAS.winning_moves:
        rated = rated_moves(parts, player) if worth > 0 else ()
        winning_moves = [described(option, index) for rating, index, option in rated if rating > 0]
    winner = "first" if worth > 0 else "second" if worth < 0 else "draw"
    return Result(to, player, part, name, winner, grundy_value, score, plies, winning_moves)
