import sys

MINE, THEIRS = "G", "R"


def main() -> None:
    _, width, k, *rows = sys.stdin.read().split()
    gaps = [abs(row.index(MINE) - row.index(THEIRS)) - 1 for row in rows if MINE in row and THEIRS in row]
    am_free = any(MINE in row and THEIRS not in row and "-" in row for row in rows)
    are_they_free = any(THEIRS in row and MINE not in row and "-" in row for row in rows)
    column_sums = [sum(gap >> bit & 1 for gap in gaps) for bit in range(int(width).bit_length())]
    is_balanced = all(total % (int(k) + 1) == 0 for total in column_sums)
    if am_free and are_they_free:
        print("Draw")
    else:
        print("First" if am_free or not (are_they_free or is_balanced) else "Second")


main()
