import sys

VALUES = bytes(range(256))


def grundy_value(n: int, digits: str) -> int:
    """All pieces of one shape are worked out together. Each has a byte of an int, at the place of its top left cell."""
    non_primes = int.from_bytes(bytes(digit not in "2357" for digit in digits), "little")
    values: dict[tuple[int, int], int] = {}
    can_cut: dict[tuple[int, int], int] = {}
    for height in range(1, n + 1):
        for width in range(1, n + 1):
            if width > 1:
                can_cut[height, width] = can_cut[height, width - 1] | can_cut[height, 1] >> 8 * (width - 1)
            else:
                can_cut[height, 1] = can_cut.get((height - 1, 1), 0) | non_primes >> 8 * n * (height - 1)
            cuts = [values[cut, width] ^ values[height - cut, width] >> 8 * n * cut for cut in range(1, height)]
            cuts += [values[height, cut] ^ values[height, width - cut] >> 8 * cut for cut in range(1, width)]
            reached = b"".join(cut.to_bytes(n * n, "little") for cut in cuts)
            is_open, least = can_cut[height, width].to_bytes(n * n, "little"), bytearray(n * n)
            for row in range(n - height + 1):
                for place in range(row * n, row * n + n - width + 1):
                    if is_open[place]:
                        least[place] = VALUES.translate(None, reached[place :: n * n])[0]
            values[height, width] = int.from_bytes(least, "little")
    return values[n, n]


def main() -> None:
    words = iter(sys.stdin.read().split())
    for _ in range(int(next(words))):
        n, digits = int(next(words)), ""
        while len(digits) < n * n:
            digits += next(words)
        print("First" if grundy_value(n, digits) else "Second")


main()
