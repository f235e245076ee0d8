"""The search of whole states, for games without Grundy values."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Any

from .game import DRAW, LOSS, WIN, move, split
from .hooks import HAS, by_rule
from .walk import is_ending, key_of, options, parts_of, settle, target_of

if HAS.scoring:
    # A state is worth the points of the player to move, less the other's.
    NO_MOVE = 0
else:
    if HAS.plies:
        # A state is worth WON to the player to move, less one for each move until that win. A loss is the negative.
        WON = 1 << 40
    else:
        # A state is worth WON to the player to move, or -WON, or 0 for a draw.
        WON = 1
    if HAS.misere:
        NO_MOVE = WON
    else:
        NO_MOVE = -WON

worths: dict[Any, Any] = {}

# In a sum a part goes by its number, or by None if nobody can move in it.
part_numbers: dict[Any, Any] = {}
numbered_parts: list[Any] = []


def numbers_of(parts: Any) -> Iterator[int]:
    for part in parts:
        part = key_of(part)
        if part not in part_numbers:
            if HAS.sides:
                is_alive = any(True for player in (0, 1) for _ in options(part, player))
            else:
                is_alive = any(True for _ in options(part, 0))
            part_numbers[part] = len(numbered_parts) if is_alive else None
            numbered_parts.append(part)
        if part_numbers[part] is not None:
            yield part_numbers[part]


def state_of(target: Any, others: Any, player: int) -> Any:
    """What the search remembers: the position, with the rest of its sum, and who moves if that matters."""
    if HAS.endings:
        if is_ending(target):
            return target
    if HAS.sums:
        position = tuple(sorted([*others, *numbers_of(parts_of(target))]))
    else:
        position = key_of(target)
    if HAS.sides:
        return position, player
    else:
        return position


def follower(option: Any, others: Any, player: int) -> Any:
    if HAS.scoring or HAS.again:
        # The state after the move, its points, and 1 if the mover moves again or else -1.
        if not isinstance(option, move):
            return state_of(option, others, 1 - player), 0, -1
        if HAS.again:
            if option.again and not is_ending(option.to):
                return state_of(option.to, others, player), option.points, 1
        return state_of(option.to, others, 1 - player), option.points, -1
    else:
        if HAS.move_objects:
            option = target_of(option)
        return state_of(option, others, 1 - player)


def followers(state: Any) -> Any:
    if HAS.sides:
        position, player = state
    else:
        position, player = state, 0
    if HAS.sums:
        for index, number in enumerate(position):
            others = position[:index] + position[index + 1 :]
            for option in options(numbered_parts[number], player):
                yield follower(option, others, player)
    else:
        if HAS.sides or HAS.move_objects or HAS.scoring or HAS.symmetry:
            return (follower(option, (), player) for option in options(position, player))
        else:
            return map(key_of, options(position, player))


def one_move_earlier(worth: int) -> int:
    return worth - (worth > 0) + (worth < 0)


def worth_by_rule(state: Any) -> Any:
    if HAS.sides:
        position, player = state
    else:
        position, player = state, 0
    if HAS.rule_of_sums:
        parts = [numbered_parts[number] for number in position]
        return by_rule(tuple(sorted(parts)), player) if all(isinstance(part, int) for part in parts) else None
    else:
        if HAS.sums:
            return by_rule(numbered_parts[position[0]], player) if len(position) == 1 else None
        else:
            return by_rule(position, player)


def find_worth(state: Any) -> Iterator[Any]:
    """A state is worth as much as its best move."""
    if HAS.rule_of_worths:
        worths[state] = worth_by_rule(state)
        if worths[state] is not None:
            return
    best = None
    for after in followers(state):
        if HAS.scoring or HAS.again:
            after, points, sign = after
        worth = worths.get(after)
        if worth is None:
            yield after
            worth = worths[after]
        if HAS.scoring:
            worth = points + sign * worth
        else:
            if HAS.again:
                worth = sign * worth
            else:
                worth = -worth
        if best is None or worth > best:
            best = worth
            if not HAS.scoring and not HAS.plies:
                if best == WON:
                    break
    if HAS.plies:
        worths[state] = NO_MOVE if best is None else one_move_earlier(best)
    else:
        worths[state] = NO_MOVE if best is None else best


def work_backwards(start: Any) -> None:
    """Retrograde analysis: results spread back from the ends of the game, and what they never reach is drawn."""
    states, numbers = [start], {start: 0}
    moves_into: list[Any] = [[]]
    open_moves = []
    for number, state in enumerate(states):
        open_moves.append(0)
        if state in worths:
            continue
        for after in followers(state):
            if HAS.again:
                after, _, sign = after
            if after not in numbers:
                numbers[after] = len(states)
                states.append(after)
                moves_into.append([])
            if HAS.again:
                moves_into[numbers[after]].append((number, sign))
            else:
                moves_into[numbers[after]].append(number)
            open_moves[number] += 1
        if not open_moves[number]:
            worths[state] = NO_MOVE
    if HAS.plies:
        # The shortest games go first, so that a winner hurries and a loser stalls.
        decided: Any = sorted((-abs(worths[state]), at) for at, state in enumerate(states) if worths.get(state))
    else:
        decided = [at for at, state in enumerate(states) if worths.get(state)]
    while decided:
        if HAS.plies:
            _, number = heappop(decided)
        else:
            number = decided.pop()
        for before in moves_into[number]:
            if HAS.again:
                before, sign = before
                worth = sign * worths[states[number]]
            else:
                worth = -worths[states[number]]
            if not open_moves[before]:
                continue
            open_moves[before] = 0 if worth > 0 else open_moves[before] - 1
            if not open_moves[before]:
                if HAS.plies:
                    worths[states[before]] = one_move_earlier(worth)
                    heappush(decided, (1 - abs(worth), before))
                else:
                    worths[states[before]] = worth
                    decided.append(before)
    for state in states:
        if state not in worths:
            worths[state] = 0


def worth_of_state(state: Any) -> Any:
    if HAS.endings:
        # After a move that ends the game, it is as if the other player were to move.
        worths[WIN], worths[LOSS], worths[DRAW] = -WON, WON, 0
    if HAS.cycles:
        if not settle(state, find_worth, worths):
            work_backwards(state)
    else:
        settle(state, find_worth, worths)
    return worths[state]


def worth_of_parts(parts: Any, player: int) -> Any:
    if HAS.sums:
        return worth_of_state(state_of(split(*parts), (), player))
    else:
        return worth_of_state(state_of(parts[0], (), player))


def worth_of_move(option: Any, others: Any, player: int) -> Any:
    if HAS.scoring or HAS.again:
        after, points, sign = follower(option, others, player)
        if HAS.scoring:
            worth = points + sign * worth_of_state(after)
        else:
            worth = sign * worth_of_state(after)
    else:
        worth = -worth_of_state(follower(option, others, player))
    if HAS.plies:
        return one_move_earlier(worth)
    else:
        return worth
