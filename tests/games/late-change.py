"""Take 1 or 2 stones; from a heap of over a million, also 3. No table of small heaps shows the change."""


def moves(n):
    for take in (1, 2, 3) if n > 10**6 else (1, 2):
        if take <= n:
            yield n - take
