import sys

MISERE = False


def main() -> None:
    numbers = map(int, sys.stdin.read().split())
    for _ in range(next(numbers)):
        count, k = next(numbers), next(numbers)
        heaps = [next(numbers) for _ in range(count)]
        bits = max([1, *heaps]).bit_length()
        remainders = [sum(heap >> bit & 1 for heap in heaps) % (k + 1) for bit in range(bits)]
        print("Second" if remainders == [int(MISERE and bits == 1)] * bits else "First")


main()
