"""grundy prove tests/games/multiplication-game.py tests/games/claims/multiplication-game.py"""


def second_wins(needed):
    reach, is_lost = 1, True
    while reach < needed:
        reach, is_lost = reach * (9 if is_lost else 2), not is_lost
    return is_lost
