"""grundy prove tests/games/empty-and-divide.py tests/games/claims/empty-and-divide.py --from 1,1"""


def second_wins(boxes):
    return boxes[0] % 2 == boxes[1] % 2 == 1
