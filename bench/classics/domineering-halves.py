"""Domineering on 8 x 8, tuned as domineering-tuned.py is. A position is the free cells of the upper and of the lower
four rows. Start at (-1, -1)."""
HALF = (1 << 32) - 1
NOT_LAST = 0x7F7F7F7F


def flats(free):
    return free & free >> 1 & NOT_LAST


def uprights(upper, lower):
    return upper & (upper >> 8 | (lower & 255) << 24), lower & lower >> 8


def across(half):
    half = half >> 1 & 0x55555555 | (half & 0x55555555) << 1
    half = half >> 2 & 0x33333333 | (half & 0x33333333) << 2
    return half >> 4 & 0x0F0F0F0F | (half & 0x0F0F0F0F) << 4


def down(half):
    return half >> 24 | half >> 8 & 0xFF00 | (half & 0xFF00) << 8 | (half & 255) << 24


def rated(upper, lower, player):
    high, low = uprights(upper, lower)
    top, bottom = flats(upper), flats(lower)
    lead = top.bit_count() + bottom.bit_count() - high.bit_count() - low.bit_count()
    upper = (high | high << 8 | top | top << 1) & HALF
    return -lead if player else lead, upper, low | low << 8 | high >> 24 | bottom | bottom << 1


def moves(position, player):
    upper, lower = position[0] & HALF, position[1] & HALF
    high, low = (flats(upper), flats(lower)) if player else uprights(upper, lower)
    found = []
    while high:
        bit = high & -high
        high ^= bit
        domino = bit | bit << (1 if player else 8)
        found.append(rated(upper & ~domino, lower ^ domino >> 32, player))
    while low:
        bit = low & -low
        low ^= bit
        found.append(rated(upper, lower ^ bit ^ bit << (1 if player else 8), player))
    for _, upper, lower in sorted(found):
        left, right = across(upper), across(lower)
        yield min((upper, lower), (left, right), (down(lower), down(upper)), (down(right), down(left)))
