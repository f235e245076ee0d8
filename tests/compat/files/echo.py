"""The one move leads to the constant TO, which shows how positions and settings are read and printed."""
from grundy import move

TO = None
LIST = [1]
SET = {1}
TABLE = {1: 2}


def moves(position):
    if position != ("end", TO):
        yield move(("end", TO), name=f"{position!r} {TO!r} {LIST!r} {SET!r} {TABLE!r}")
