"""Runs a line of cases/commands.txt in a copy of files/, and tells what it printed and wrote."""

import hashlib
import os
import re
import struct
import subprocess
import tempfile
from pathlib import Path

from compare import parse
from releases import FILES, PATIENCE

LONGEST_FILE_KEPT = 4096
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Every case can call `grundy`, and `rules TEXT` writes r.py with the escapes of printf.
PRELUDE = 'grundy() { "$GRUNDY_PROGRAM" "$@"; }; rules() { printf -- "$1\\n" > r.py; }; '
# It follows the released hint of a limit that `solve` reaches.
ADDED_HINT = "hint: or try --formula, which answers by a guessed rule\n"


def environment():
    """Without what would change the output, such as OUTPUT_PATH. GRUNDY_SIMD must not change it."""
    return {name: value for name, value in os.environ.items() if name in ("PATH", "GRUNDY_SIMD", "LD_LIBRARY_PATH")}


def observe(program, case):
    script, _, pin = case.partition("  ## ")
    given = {path.name: path.read_bytes() for path in FILES.iterdir() if path.is_file()}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in given.items():
            Path(folder, name).write_bytes(content)
        done = subprocess.run(
            ["bash", "-c", PRELUDE + script],
            cwd=folder,
            env={**environment(), "GRUNDY_PROGRAM": str(program)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=PATIENCE,
        )
        left = {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
    changed = sorted(name for name in given.keys() | left.keys() if given.get(name) != left.get(name))
    return {
        "exit": done.returncode,
        "stdout": pinned(done.stdout.decode(), pin),
        "stderr": pinned(done.stderr.decode().replace(ADDED_HINT, ""), pin),
        # A list, so that a stray file is no added key.
        "files": [[name, described(left.get(name))] for name in changed if name != "r.py"],
    }


def pinned(text, pin):
    """What is compared of an output. Where later releases may add to it, its items become keys."""
    match pin.split(" ", 1):
        case [""]:
            return lines(text)
        case ["except", pattern]:
            return lines(re.sub(pattern, "0", text))
        case ["lines"]:
            return {" ".join(line.split()): True for line in text.splitlines()}
        case ["matches", pattern]:
            return dict.fromkeys(re.findall(pattern, text), True)
        case ["by", key]:
            return {item[key]: item for item in map(parse, text.splitlines())}
    raise ValueError(f"there is no way to pin by {pin!r}")


def lines(text):
    return [parse(line) if line.startswith('{"') else line for line in text.split("\n")] if text else []


def described(content):
    if content is None:
        return None
    # A PNG's bytes depend on its compressor, and the SVG pins what is drawn.
    if content.startswith(PNG_SIGNATURE):
        return {"png": list(struct.unpack(">II", content[16:24]))}
    if len(content) <= LONGEST_FILE_KEPT and content.isascii():
        return lines(content.decode())
    return {"sha256": hashlib.sha256(content).hexdigest()}
