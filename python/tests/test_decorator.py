"""`@grundy.game` means what the function means under Python."""

import functools
import importlib.util
import json
import math as maths
import os
import pickle
import pty
import subprocess
import sys
from bisect import bisect_right
from collections import Counter, defaultdict, deque, namedtuple
from collections.abc import Iterator
from itertools import count
from math import isqrt as whole_root
from pathlib import Path
from random import sample  # noqa: F401 (it must not be taken for the hook)

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

import grundy
from grundy import WIN, move, split

EXAMPLES = Path(__file__).parents[2] / "examples"
TAKES = (1, 3, 4)
SQUARES = """\
@grundy.game
def squares(n):
    for i in range(1, LIMIT):
        if square(i) <= n:
            yield n - square(i)

"""


@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def takes():
    return TAKES


def assert_as_under_python(game, to=40):
    @functools.cache
    def value(n):
        seen = {functools.reduce(int.__xor__, map(value, split(after)), 0) for after in game(n)}
        return next(mex for mex in count() if mex not in seen)

    assert game.table(to).grundy.tolist() == [value(n) for n in range(to + 1)]


def module_from(path, text=None):
    if text:
        path.write_text(text)
    spec = importlib.util.spec_from_file_location(path.stem, path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def test_constants_helpers_imports_and_aliases():
    half, size = lambda n: n // 2, len

    @grundy.game
    def mixed(n: int, step=TAKES[1] - 1, *, other=half) -> Iterator[int]:
        """Each line uses another kind of name.

        This one is dedented."""

        def inner(k: int) -> Iterator[int]:
            yield from (k - take for take in TAKES if take <= k)

        if n > 5:
            yield from inner(n)
            yield from [n - whole_root(n), n - maths.gcd(n, 6), n - fibonacci(n % 5 + 1), n - step, size(f"{n:b}")]
            yield grundy.split(half(n), other(n - 3))

    assert_as_under_python(mixed)
    assert grundy.load(mixed, set={"TAKES": [5]}).table(40) != mixed.table(40)


def test_every_kind_of_constant():
    data = {"a": [1, (2,)], (1, 2): {3}, None: frozenset(), "f": takes, "n": np.int64(2), "least": -(2**63)}
    more = [Counter("aab"), defaultdict(list, {1: [2]}), deque([4], 5), range(1, 9, 3), split(0, 1), "'\\\né"]
    odd = [n % 2 == 1 for n in range(500_000)]

    @grundy.game
    def game(n):
        steps = [data["a"][1][0], *data[1, 2], *data["f"](), data["n"] * 4, more[0]["a"] * 5, more[0]["z"] + 7]
        steps += [more[1][1][0] + 9, more[2].maxlen, more[3][2] * 2, len(more[5]) * 4, data["least"] % 13]
        yield from (n - step for step in steps if step <= n)
        if odd[n * 1001] and n > 1:
            yield more[4]

    assert_as_under_python(game)


def test_one_name_in_several_scopes(tmp_path):
    other = module_from(tmp_path / "other.py", "TAKES = (7,)\ndef moves(): return TAKES\ndef max(n): return n + 9")
    TAKES = (2,)  # noqa: N806

    @grundy.game
    def game(n):
        return [n - take for take in (*TAKES, *takes(), *other.moves(), other.max(max(1, 2))) if take <= n]

    assert_as_under_python(game)


def test_values_are_those_at_the_decorator():
    games = []
    for most in (1, 2):

        @grundy.game
        def game(n):
            return range(later(n, most), n)  # noqa: B023

        games.append(game)

    def later(n, most):
        return max(n - most, 0)

    assert [game.table(3).grundy.tolist() for game in games] == [[0, 1, 0, 1], [0, 1, 2, 0]]


def test_a_game_may_call_itself_and_another():
    @grundy.game
    def down(n):
        if n:
            yield n - 1
            yield from down(n // 2)

    assert_as_under_python(down)
    assert_as_under_python(grundy.game(lambda n: [to for to in down(n) if to % 3]))


def test_misere_scoring_and_players():
    assert grundy.game(misere=True)(lambda n: range(n)).solve(1).winner == "second"
    assert grundy.game(lambda n: [move(n - 1, points=n)] * (n > 0), scoring=True).solve(3).score == 2
    sides = grundy.game(lambda n, player: [WIN] * player)
    assert [sides.solve(0, player=player).winner for player in (0, 1)] == ["second", "first"]


def test_misere_beside_a_nested_function():
    MISERE = True  # noqa: F841, N806

    @grundy.game
    def nim(n):
        return range(n)

    assert (nim.solve(1).winner, repr(nim)) == ("second", "<Game nim, misere>")


@pytest.mark.parametrize("answers", sorted(EXAMPLES.glob("answers/*.jsonl")), ids=lambda path: path.stem)
def test_the_moves_of_an_imported_rule_file(answers):
    rules = EXAMPLES / f"{answers.stem}.py"
    lines = [json.loads(line) for line in answers.read_text().splitlines()]
    for line in [line for line in lines if rules.exists() and "set" not in line][:3]:
        ours, theirs = grundy.game(module_from(rules).moves), grundy.load(rules)
        assert ours.solve(*line["at"]).winner == theirs.solve(*line["at"]).winner
        assert ours.solve(*line["at"]).grundy == theirs.solve(*line["at"]).grundy


def test_hooks_below_the_decorator_survive_a_pickle(tmp_path):
    text = (EXAMPLES / "wythoff.py").read_text().replace("def moves", "import grundy\n@grundy.game\ndef moves")
    wythoff = module_from(tmp_path / "wythoff.py", text).moves
    expected = grundy.load(EXAMPLES / "wythoff.py").check(["echo", "1"], seed=1, size=3)
    for game in (wythoff, pickle.loads(pickle.dumps(wythoff))):
        assert game.judge("2 1 8 4") == ["0", "1"]
        assert game.check(["echo", "1"], seed=1, size=3) == expected


def test_hooks_as_arguments_and_an_unrelated_read():
    def read(path):
        return open(path).read()

    def nim(n):
        return range(n)

    assert pickle.loads(pickle.dumps(grundy.game(nim))).solve(2).grundy == 2
    assert grundy.game(nim, read=lambda words: map(int, words), answers=("A", "B")).judge("0 1") == ["B", "A"]
    with pytest.raises(grundy.InputError, match="has no `sample`"):
        grundy.game(nim, read=lambda words: [], write=lambda n: "").check(["true"])


@pytest.mark.parametrize(
    "body, line, fault",
    [
        ("yield ('é', 1   //   n)", 9, "1   //   n"),
        ("yield helper(n)", 5, "(1, 2)[n + 5]"),
        ("yield [0,\n               n.bit_size()]", 10, "bit_size"),
        ("yield missing", 9, "missing"),
        ("yield n * HALF", 9, "HALF"),
        ("yield os.getpid()", 9, "getpid"),
        ("yield gamma(n)", 9, "gamma"),
        ("yield LOOP", 9, "LOOP"),
    ],
)
def test_an_error_underlines_the_users_line(tmp_path, body, line, fault):
    text = "import os, grundy\nfrom math import gamma\nHALF = 0.5j; LOOP = []; LOOP.append(LOOP)\n"
    text += f"def helper(n):\n\treturn (1, 2)[n + 5]\nif True:\n    @grundy.game\n    def game(n):\n        {body}\n"
    with pytest.raises(grundy.InputError) as caught:
        pickle.loads(pickle.dumps(module_from(tmp_path / "mine.py", text).game)).solve(0)
    place = caught.value.place
    assert (place.source, place.line) == (str(tmp_path / "mine.py"), line)
    assert text.split("\n")[line - 1][place.column - 1 :][: place.length] == fault
    assert f"mine.py, line {line}, column {place.column}\n" in str(caught.value)


def test_source_that_has_changed_or_is_gone_is_refused(tmp_path):
    module = module_from(tmp_path / "edited.py", "def moves(n): return range(n - 1)\n")
    (tmp_path / "edited.py").write_text("def moves(n): return range(n + 1) \n")
    with pytest.raises(grundy.InputError, match="has changed"):
        grundy.game(module.moves)
    with pytest.raises(grundy.InputError, match="no source"):
        grundy.game(eval("lambda n: []"))


def test_in_notebook_cells(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell()

    def run(cell):
        done = shell.run_cell(cell, store_history=True)
        done.raise_error()
        return done.result

    run("%xmode Plain\nimport grundy\nLIMIT = 9\ndef square(i): return i * i")
    assert run(SQUARES + "squares.solve(34).winner") == "second"
    assert run("LIMIT = 2\n" + SQUARES + "squares.solve(33).grundy") == 1
    assert "<svg" in shell.display_formatter.format(run("squares.table(to=50)"))[0]["image/svg+xml"]
    with pytest.raises(grundy.InputError, match=r"line 2, column 17\n 2 \|     return \[n,  1 // n\]"):
        run("def bad(n):\n    return [n,  1 // n]\ngrundy.game(bad).solve(0)")


TYPED = f"import grundy\nLIMIT = 9\ndef square(i):\n    return i * i\n\n{SQUARES}print(squares.solve(34).winner * 2)\n"


def test_with_dash_c(python):
    assert python(TYPED) == "secondsecond"


def test_at_the_plain_prompt(tmp_path):
    pytest.importorskip("readline")
    ours, theirs = pty.openpty()
    environment = {**os.environ, "HOME": str(tmp_path), "PYTHON_BASIC_REPL": "1", "TERM": "dumb"}
    with subprocess.Popen([sys.executable], stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as prompt:
        os.write(ours, f"{TYPED}exit()\n".encode())
        shown = b""
        while b"secondsecond" not in shown and b"Error" not in shown:
            shown += os.read(ours, 4096)
        prompt.kill()
    os.close(ours)
    os.close(theirs)
    assert b"secondsecond" in shown


def test_floats_named_tuples_and_the_library_are_compiled():
    Heap = namedtuple("Heap", "stones turn", defaults=[0])
    share, takes = 0.5, [1, 2, 4, 8]

    @grundy.game(output=lambda starts, results: len(results[0].winning_moves), read=lambda words: [(int(words[0]), 0)])
    def halves(position):
        heap = Heap(*position)
        for take in takes[: bisect_right(takes, heap.stones * share)]:
            yield heap._replace(stones=heap.stones - take)

    assert [each.to for each in halves.all_moves((9, 0))] == [[(8, 0)], [(7, 0)], [(5, 0)]]
    assert halves.judge("2") == ["1"]
