import sys
from functools import reduce
from operator import xor

MISERE = False


def main() -> None:
    numbers = map(int, sys.stdin.read().split())
    for _ in range(next(numbers)):
        heaps = [next(numbers) for _ in range(next(numbers))]
        losing_sum = int(MISERE and max(heaps, default=0) <= 1)
        print("Second" if reduce(xor, heaps, 0) == losing_sum else "First")


main()
