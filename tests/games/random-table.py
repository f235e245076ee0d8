"""Not a game: who wins each position comes from a hash, so there is no rule to find."""
from grundy import LOSS, WIN

SALT = 1
ODDS = 2


def moves(position):
    state = SALT
    for number in (position,) if isinstance(position, int) else position:
        for _ in range(3):
            state = (state * state + 48271 * (number % 2147483647) + 11) % 2147483647
    yield LOSS if state // 1000 % ODDS == 0 else WIN
