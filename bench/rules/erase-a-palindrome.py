"""Erase a palindromic substring; the ends close up."""


def moves(s):
    seen = set()
    for i in range(len(s)):
        for j in range(i + 1, len(s) + 1):
            piece = s[i:j]
            if piece == piece[::-1]:
                rest = s[:i] + s[j:]
                if rest not in seen:
                    seen.add(rest)
                    yield rest
