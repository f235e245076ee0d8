"""grundy prove examples/fibonacci-nim.py examples/claims/fibonacci-nim.py"""
TERMS = [1, 2]
while TERMS[-1] < 2**63:
    TERMS.append(TERMS[-1] + TERMS[-2])


def second_wins(position):
    stones, limit = position
    smallest = 0
    for term in reversed(TERMS):
        if term <= stones:
            stones, smallest = stones - term, term
    return smallest == 0 or smallest > limit
