"""Word chain: each word starts with the last letter of the one before; no repeats."""
from collections import defaultdict

N = 22
WORDS = ["abcd"[i * 7 % 4] + "xyz"[i % 3] * (i // 3 + 1) + "abcd"[(i * i + i // 4) % 4] for i in range(N)]
BY_FIRST = defaultdict(list)
for word in WORDS:
    BY_FIRST[word[0]].append(word)


def moves(position):
    letter, used = position
    for word in BY_FIRST[letter]:
        if word not in used:
            yield word[-1], tuple(sorted(used + (word,)))
