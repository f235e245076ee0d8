"""The known closed forms of the games that the `guess` suite tries, and a judge of guessed rules.

With no argument it lists the games. With a game's name it reads the lines of `grundy guess --json`, and prints
`right`, `wrong` or `none`: whether the rules agree with the closed form on small and huge positions.
"""

import json
import random
import sys
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import groupby
from math import isqrt
from operator import xor
from typing import Any

Maker = Callable[[], Any]
DAWSON = "8112031103322445593301130211045374"
DAWSON_EXCEPTIONS = {0: 0, 14: 0, 16: 2, 17: 2, 31: 2, 34: 0, 51: 2}


def nim_sum(values: Iterable[int]) -> int:
    return reduce(xor, values, 0)


def dawson(n: int) -> int:
    return DAWSON_EXCEPTIONS.get(n, int(DAWSON[n % 34]))


def terms(first: list[int], following: Callable[[list[int]], int]) -> list[int]:
    return terms([*first, following(first)], following) if first[-1] < 10**18 else first


FIBONACCI = terms([1, 2], lambda known: known[-1] + known[-2])
THIRDS = terms([2], lambda known: known[-1] * 3 // 2 + 1)
PRODUCTS = terms([1, 9], lambda known: known[-2] * 18)


def zeckendorf(n: int) -> int:
    term = max(term for term in FIBONACCI if term <= n)
    return n if term == n else zeckendorf(n - term)


def factors(n: int) -> int:
    least = next((divisor for divisor in range(2, isqrt(n) + 1) if n % divisor == 0), n)
    return 0 if n == 1 else 1 + factors(n // least)


def twos(n: int) -> int:
    return (n & -n).bit_length() - 1


def wythoff(pair: tuple[int, int], width: int) -> bool:
    k, rest = divmod(abs(pair[0] - pair[1]), width)
    return rest == 0 and min(pair) == ((2 - width) * k + isqrt((width * width + 4) * k * k)) // 2


def runs(text: str, mark: str) -> list[int]:
    return [len(list(run)) for character, run in groupby(text) if character == mark]


def one_two_k(n: int, k: int) -> bool:
    return n % 3 == 0 if k % 3 else n % (k + 1) % 3 == 0 and n % (k + 1) != k


def powers_of_k(n: int, k: int) -> bool:
    return n % 2 == 0 if k % 2 else n % (k + 1) % 2 == 0 and n % (k + 1) != k


def number(low: int = 1, digits: int = 18) -> int:
    plain = random.randint(0, 10 ** random.randint(1, digits))
    notable = random.choice([1 << plain.bit_length() >> 1, *(max(t for t in known if t <= plain + 2) for known in (FIBONACCI, THIRDS, PRODUCTS))])
    return max(low, random.choice([plain, plain, notable, notable - 1, notable + 1]))


def pair(low_a: int = 1, low_b: int = 1) -> tuple[int, int]:
    a, k, width = number(low_a), number(1, 17), random.randint(1, 2)
    beatty = ((2 - width) * k + isqrt((width * width + 4) * k * k)) // 2
    near = [(a, number(low_b)), (a, max(low_b, a + random.randint(-2, 2))), (beatty, max(low_b, beatty + width * k))]
    return random.choice([*near, (a, random.randint(low_b, 12))])


def heaps(low: int = 0, digits: int = 18) -> tuple[int, ...]:
    values = [low, low + 1, number(low, digits), number(low, digits)][: random.randint(1, 4)]
    return tuple(random.choices(values, k=random.randint(1, 12)))


def text(alphabet: str) -> str:
    return "".join(random.choice(alphabet) * random.randint(1, random.choice([2, 5, 90])) for _ in range(random.randint(1, 6)))


def no_equal_neighbours() -> str:
    return "".join(character for character, _ in groupby("abc" + "".join(random.choices("abc", k=random.randint(0, 60)))))


# Each game's test of whether the player to move loses, and a maker of its positions.
KNOWN: dict[str, tuple[Callable[[Any], bool], Maker]] = {
    "stick-game": (lambda n: n % 7 in (0, 2), number),
    "nim-game-two": (lambda n: n % 4 == 0, number),
    "coprime-nim": (lambda n: n % 2 == 0, number),
    "dawsons-chess": (lambda n: dawson(n) == 0, number),
    "deleting-divisors": (lambda n: n % 2 == 1 or (n == 1 << twos(n) and twos(n) % 2 == 1), number),
    "wythoff": (lambda p: wythoff(p, 1), pair),
    "fibonacci-nim": (lambda p: zeckendorf(p[0]) > p[1], pair),
    "lieges-of-legendre": (lambda p: (p[0] == 2 and p[1] % 2 == 1) or (p[0] % 2 == 1 and p[0] > 1 + 2 * (p[1] % 2)), pair),
    "chessboard-game": (lambda p: all(x % 4 in (1, 2) for x in p), lambda: tuple(random.choices(range(1, 16), k=2))),
    "stair-game": (lambda h: nim_sum(h[1::2]) == 0, heaps),
    "another-game": (lambda h: all(x % 2 == 0 for x in h), lambda: heaps(1)),
    "misere-nim": (lambda h: nim_sum(h) == (max(h) == 1), lambda: tuple(sorted(heaps(1)))),
    "moores-nim": (lambda h: all(sum(x >> bit & 1 for x in h) % 3 == 0 for bit in range(64)), heaps),
    "flip-game": (lambda s: nim_sum(dawson(run - 1) for run in runs(s, "+")) == 0, lambda: text("+-")),
    "laskers-nim": (lambda n: n == 0, lambda: number(0)),
    "kayles": (lambda n: n == 0, lambda: number(0)),
    "at-most-half": (lambda n: n & (n + 1) == 0, number),
    "at-most-a-third": (lambda n: n == 1 or n in THIRDS, number),
    "multiplication-game": (lambda n: sum(term < n for term in PRODUCTS) % 2 == 0, number),
    "divide-by-a-prime": (lambda n: factors(n) % 2 == 0, lambda: number(1, 9)),
    "number-game": (lambda n: n == 1 or (n % 2 == 0 and n > 2 and (n == 1 << twos(n) or factors(n) == 2)), lambda: number(1, 9)),
    "counter-game": (lambda n: (n - 1).bit_count() % 2 == 0, number),
    "subtract-a-divisor": (lambda n: n == 0, lambda: number(0)),
    "decrement-or-halve": (lambda n: n % 2 == 0 and twos(n) % 2 == 1, number),
    "fibonacci-opening": (lambda n: n in FIBONACCI, number),
    "euclids-game": (lambda p: p[0] != p[1] and max(p) ** 2 - p[0] * p[1] < min(p) ** 2, pair),
    "bash-game": (lambda p: p[0] % (p[1] + 1) == 0, pair),
    "one-two-k": (lambda p: one_two_k(*p), lambda: pair(1, 3)),
    "powers-of-k": (lambda p: powers_of_k(*p), lambda: pair(1, 2)),
    "alice-and-brown": (lambda p: abs(p[0] - p[1]) <= 1, pair),
    "empty-and-divide": (lambda p: p[0] % 2 == p[1] % 2 == 1, pair),
    "wide-wythoff": (lambda p: wythoff(p, 2), pair),
    "no-more-than-before": (lambda p: p[0] & -p[0] > p[1], pair),
    "range-nim": (lambda p: p[0] % (p[1] + p[2]) < p[1], lambda: (number(), *sorted(pair()))),
    "nimble": (lambda h: nim_sum(i for i, x in enumerate(h) if x % 2) == 0, heaps),
    "silver-dollar": (
        lambda h: nim_sum(h[i] - (h[i - 1] if i else 0) - 1 for i in range(len(h) - 1, -1, -2)) == 0,
        lambda: tuple(x + i for i, x in enumerate(sorted(heaps(1, 17)))),
    ),
    "subtraction-heaps": (lambda h: nim_sum(int("00110213021"[x % 11]) for x in h) == 0, heaps),
    "tower-breakers": (lambda h: nim_sum(map(factors, h)) == 0, lambda: heaps(1, 7)),
    "sequential-nim": (lambda h: next((i for i, x in enumerate(h) if x > 1), len(h) - 1) % 2 == 1, lambda: heaps(1)),
    "circle-game": (lambda h: len(h) % 2 == 0 and h.index(min(h)) % 2 == 0, lambda: heaps(1)),
    "stoned-game": (lambda p: 2 * max(p[0]) <= sum(p[0]) and sum(p[0]) % 2 == 0, lambda: (heaps(1), -1)),
    "bounded-nim": (lambda p: nim_sum(x % (p[1] + 1) for x in p[0]) == 0, lambda: (heaps(), number())),
    "binary-pairs": (lambda s: min(s.count("0"), s.count("1")) % 2 == 0, lambda: text("01")),
    "coloured-pieces": (
        lambda s: sum(max(run - 2, 0) for run in runs(s, "A")) <= sum(max(run - 2, 0) for run in runs(s, "B")),
        lambda: text("AB"),
    ),
    "turning-turtles": (lambda s: nim_sum(i + 1 for i, c in enumerate(s) if c == "H") == 0, lambda: text("HT")),
    "ordinary-game": (lambda s: (s[0] == s[-1]) == (len(s) % 2 == 1), no_equal_neighbours),
    "erase-from-a-run": (lambda s: nim_sum(runs(s, "x")) == 0, lambda: text("x.")),
}


def verdict(game: str, rules: list[dict[str, Any]]) -> str:
    second_wins, make = KNOWN[game]
    random.seed(1)
    positions = [make() for _ in range(1000)]
    for rule in (rule for rule in rules if rule["about"] != "score"):
        names: dict[str, Any] = {}
        exec(rule["python"], names)
        losing = 0 if rule["about"] == "grundy" else True
        if any((names[rule["about"]](position) == losing) != second_wins(position) for position in positions):
            return "wrong"
    return "right" if rules else "none"


if __name__ == "__main__":
    print(verdict(sys.argv[1], [json.loads(line) for line in sys.stdin]) if sys.argv[1:] else "\n".join(KNOWN))
