"""Toads and Frogs. Left's toads go right, and Right's frogs go left: one step, or by a jump over one of the others."""
from grundy import move, picture

SIDES = ("Toads", "Frogs")


def moves(strip, player):
    for old, new in ((".F", "F."), (".TF", "FT.")) if player else (("T.", ".T"), ("TF.", ".FT")):
        at = strip.find(old)
        while at >= 0:
            start, end = (at + len(old), at + 1) if player else (at + 1, at + len(old))
            yield move(strip[:at] + new + strip[at + len(old):], name=f"{start} to {end}")
            at = strip.find(old, at + 1)


@picture
def strip_of(strip):
    return strip
