"""The functions that a formula may call. A formula takes along only those it needs.

Two blank lines part them, and each stands below those that it calls.
"""

import math
from collections.abc import Callable
from itertools import groupby
from typing import Any


def modulo(a: int, b: int) -> int:
    return a % b if b else a


def quotient(a: int, b: int) -> int:
    return a // b if b else 0


def descent(a: int, b: int) -> int:
    # Equal steps are taken at once.
    while a > 0 and b > 0 and a % b:
        step = a // b + 1
        a -= step * max(a % b // step, 1)
    return max(a, 0) if b > 0 else 0


def bit_length(n: int) -> int:
    return max(n, 0).bit_length()


def bit_count(n: int) -> int:
    return bin(max(n, 0)).count("1")


def lowest_bit(n: int) -> int:
    return n & -n if n > 0 else 0


def trailing_zeros(n: int) -> int:
    return (n & -n).bit_length() - 1 if n > 0 else 0


def odd_part(n: int) -> int:
    return n // (n & -n) if n > 0 else 0


def is_power_of_two(n: int) -> bool:
    return n > 0 and n & (n - 1) == 0


def digit_sum(n: int) -> int:
    return sum(map(int, str(max(n, 0))))


def square_root(n: int) -> int:
    return math.isqrt(max(n, 0))


def is_square(n: int) -> bool:
    return square_root(n) ** 2 == n


def triangular_root(n: int) -> int:
    return (math.isqrt(8 * max(n, 0) + 1) - 1) // 2


def is_triangular(n: int) -> bool:
    return is_square(8 * n + 1)


def is_prime(n: int) -> bool:
    # Miller-Rabin with these bases is exact in 64 bits.
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if n < 2 or any(n % base == 0 for base in bases):
        return n in bases
    twos = trailing_zeros(n - 1)
    odd = (n - 1) >> twos
    return all(pow(base, odd, n) == 1 or any(pow(base, odd << k, n) == n - 1 for k in range(twos)) for base in bases)


def prime_exponents(n: int) -> list[int]:
    # Trial division up to the cube root leaves 1, a prime, or a product of two.
    exponents = []
    divisor = 2
    while divisor * divisor * divisor <= n:
        if n % divisor == 0:
            exponents.append(0)
            while n % divisor == 0:
                n //= divisor
                exponents[-1] += 1
        divisor += 1 + divisor % 2
    if n > 1:
        exponents += [1] if is_prime(n) else [2] if is_square(n) else [1, 1]
    return exponents


def prime_factors(n: int) -> int:
    return sum(prime_exponents(n))


def distinct_prime_factors(n: int) -> int:
    return len(prime_exponents(n))


def smallest_fibonacci(n: int) -> int:
    if n <= 0:
        return 0
    term, following = 1, 2
    while following <= n:
        term, following = following, term + following
    while term != n:
        if term < n:
            n -= term
        term, following = following - term, term
    return n


def beatty(n: int, add: int, root: int) -> int:
    # n * (add + sqrt(root)) / 2, rounded down, without floating point.
    return (add * n + math.isqrt(root * n * n)) // 2 if n > 0 else 0


def terms_up_to(n: int, seeds: list[int], weights: list[int], add: int, divide: int) -> list[int]:
    # The weights apply to the last term, the one before it, and so on.
    terms = list(seeds)
    while terms[-1] <= n:
        terms.append((sum(weight * terms[-1 - k] for k, weight in enumerate(weights)) + add) // divide)
    return [term for term in terms if term <= n]


def is_term(n: int, seeds: list[int], weights: list[int], add: int, divide: int) -> bool:
    return n in terms_up_to(n, seeds, weights, add, divide)


def codes(text: str) -> list[int]:
    return [ord(character) for character in text]


def digits(text: str) -> list[int]:
    return [ord(character) - ord("0") for character in text]


def runs(items: "str | list[int]") -> list[int]:
    return [len(list(run)) for _, run in groupby(items)]


def runs_of(items: "str | list[int]", wanted: object) -> list[int]:
    return [len(list(run)) for item, run in groupby(items) if item == wanted]


def places_of(items: "str | list[int]", wanted: object) -> list[int]:
    return [index for index, item in enumerate(items) if item == wanted]


def lengths_of(lines: str) -> list[int]:
    return [len(line) for line in lines.split("\n")]


def echoes(items: "str | list[int]", distance: int) -> list[int]:
    same = (items[index] == items[index + distance] for index in range(len(items) - distance))
    return [len(list(run)) for is_same, run in groupby(same) if is_same]


def depths_of(tree: "tuple[Any, ...]") -> list[int]:
    depths, waiting = [], [(child, 1) for child in reversed(tree)]
    while waiting:
        vertex, depth = waiting.pop()
        depths.append(depth)
        waiting += [(child, depth + 1) for child in reversed(vertex)]
    return depths


def depths_from(neighbours: list[list[int]], root: int) -> list[int]:
    depths, waiting = [], [(child, root, 1) for child in neighbours[root]]
    while waiting:
        vertex, parent, depth = waiting.pop()
        depths.append(depth)
        waiting += [(child, vertex, depth + 1) for child in neighbours[vertex] if child != parent]
    return depths


def branches(depths: list[int], worth: "Callable[[list[int]], int]") -> list[int]:
    # From the last vertex back, so that its children are done before it.
    waiting: list[list[int]] = [[] for _ in range(max(depths, default=0) + 2)]
    for depth in reversed(depths):
        waiting[depth].append(worth(waiting[depth + 1][::-1]))
        waiting[depth + 1] = []
    return waiting[1][::-1]


def is_tree(neighbours: list[list[int]], root: int, vertices: int, arcs: int) -> bool:
    # It has so many arcs, and no vertex can be reached in two ways. At least so many can be reached.
    reached, waiting = {root}, [(root, root)]
    while waiting:
        vertex, parent = waiting.pop()
        for child in neighbours[vertex]:
            if child != parent or vertex == root:
                if child in reached:
                    return False
                reached.add(child)
                waiting.append((child, vertex))
    return len(reached) >= vertices and sum(map(len, neighbours)) == arcs


def is_nested(tree: object) -> bool:
    waiting = [tree]
    while waiting:
        vertex = waiting.pop()
        if not isinstance(vertex, tuple):
            return False
        waiting += vertex
    return True


def is_tuple_of(value: object, size: int) -> bool:
    return isinstance(value, tuple) and len(value) == size


def is_between(value: object, low: int, high: int) -> bool:
    return isinstance(value, int) and low <= value <= high


def gaps(items: list[int], origin: int) -> list[int]:
    return [item - (items[index - 1] if index else origin) for index, item in enumerate(items)]


def xor_of(items: list[int]) -> int:
    total = 0
    for item in items:
        total ^= item
    return total


def first_of(items: list[int]) -> int:
    return items[0] if items else 0


def last_of(items: list[int]) -> int:
    return items[-1] if items else 0


def gcd_of(items: list[int]) -> int:
    divisor = 0
    for item in items:
        divisor = math.gcd(divisor, item)
    return divisor


def count_of_min(items: list[int]) -> int:
    return items.count(min(items, default=0))


def place_of_min(items: list[int]) -> int:
    return items.index(min(items)) if items else 0


def count_of_max(items: list[int]) -> int:
    return items.count(max(items, default=0))


def place_of_max(items: list[int]) -> int:
    return items.index(max(items)) if items else 0


def distinct_of(items: list[int]) -> int:
    return len(set(items))


def leading_of(items: list[int]) -> int:
    return next((index for index, item in enumerate(items) if not item), len(items))


def inversions_of(items: list[int]) -> int:
    return sum(earlier > item for index, item in enumerate(items) for earlier in items[:index])


def alternating_sum_of(items: list[int]) -> int:
    return sum(items[::2]) - sum(items[1::2])


def halves_of(items: list[int]) -> int:
    middle = (len(items) + 1) // 2
    return sum(items[:middle]) - sum(items[middle:])


def mex_of(items: list[int]) -> int:
    return min(set(range(len(items) + 1)) - set(items))


def diameter_of(depths: list[int]) -> int:
    paths = [0]

    def height(below: list[int]) -> int:
        paths.append(sum(sorted(below)[-2:]))
        return max(below, default=0) + 1

    height(branches(depths, height))
    return max(paths)


def columns_divide(items: list[int], modulus: int) -> bool:
    return all(sum(item >> bit & 1 for item in items) % modulus == 0 for bit in range(64))


def is_palindrome(items: list[int]) -> bool:
    return items == items[::-1]
