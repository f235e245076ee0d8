"""From the judge's input to the judge's output."""

from copy import deepcopy
from typing import Any

from .game import case, frozen, read_words, write_output
from .hooks import ANSWERS, FIRST_PLAYER, HAS, answer, read, set_constants, whole_output
from .minimax import numbered_parts, part_numbers, worths
from .nimbers import grundy_values
from .results import result_of, worth_of
from .walk import parts_of


def as_case(index: int, start: Any) -> Any:
    player = FIRST_PLAYER
    if HAS.cases:
        if isinstance(start, case):
            start, player = start.start, start.player
    return index, start, [frozen(part) for part in parts_of(start)], player


def solve_case(numbered_case: Any) -> Any:
    index, start, parts, player = numbered_case
    if HAS.output:
        return start, result_of(parts, player)
    else:
        if HAS.answer:
            return str(answer(start, result_of(parts, player), index))
        else:
            if HAS.answer_words:
                worth = worth_of(parts, player)
                return str((*ANSWERS, "Draw")[0 if worth > 0 else 1 if worth < 0 else 2])
            else:
                if HAS.scoring:
                    return str(worth_of(parts, player))
                else:
                    worth = worth_of(parts, player)
                    return "First" if worth > 0 else "Second" if worth < 0 else "Draw"


def groups_of_cases() -> list[Any]:
    """The cases, with those together that have the same constants, so that they share what is solved."""
    groups: dict[str, Any] = {}
    latest = None
    for index, start in enumerate(read(read_words())):
        given = start.constants if isinstance(start, case) else {}
        if given != latest:
            if HAS.changing_constants:
                latest = deepcopy(given)
            else:
                latest = given
            constants = {name: frozen(value) for name, value in latest.items()}
            _, cases = groups.setdefault(repr(constants), (constants, []))
        cases.append(as_case(index, start))
    return list(groups.values())


def solve_input() -> None:
    if HAS.constants:
        all_groups, by_index = groups_of_cases(), {}
        for constants, cases in all_groups:
            set_constants(constants)
            if HAS.nimbers:
                grundy_values.clear()
            if HAS.minimax:
                worths.clear()
                if HAS.sums:
                    part_numbers.clear()
                    numbered_parts.clear()
            for numbered_case in cases:
                by_index[numbered_case[0]] = solve_case(numbered_case)
        solved = [by_index[index] for index in range(len(by_index))]
        if HAS.output:
            if len(all_groups) > 1:
                set_constants(all_groups[0][0])
    else:
        solved = []
        for start in read(read_words()):
            solved.append(solve_case(as_case(len(solved), start)))
    if HAS.output:
        solved = whole_output([start for start, _ in solved], [result for _, result in solved])
        if isinstance(solved, (str, int, float)):
            solved = [solved]
    write_output("".join([f"{line}\n" for line in solved]))
