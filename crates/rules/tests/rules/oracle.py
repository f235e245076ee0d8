"""Reads [[rule file, positions], ...] and prints what CPython's `moves` yields for each, or null for an error."""

import json
import sys
import tempfile
from pathlib import Path

import reference


def outputs():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.py")
        for text, positions in json.load(sys.stdin.buffer):
            path.write_text(text, encoding="utf-8")
            moves = reference.load(path)["moves"]
            for position in positions:
                try:
                    yield list(moves(position))
                except Exception:
                    yield None


print(json.dumps(reference.deep(lambda: list(outputs()))))
