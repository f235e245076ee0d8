import subprocess
import sys

import pytest

import grundy

ANSWERS = ("Ann", "Ben")


@grundy.game
def sticks(n):
    return range(max(n - 3, 0), n)


def read(words):
    yield from map(int, words)


def sample(size):
    return 3 * size


def write(n):
    return f"{n}\n"


def test_a_decorated_function_becomes_a_program(tmp_path):
    export = sticks.export("python", tmp_path / "main.py", input="8 9", checks=10, timeout=600)
    assert (export.basis, export.checked) == ("proved", 11)
    assert export.seconds > 0 and str(export) == (tmp_path / "main.py").read_text()
    ran = subprocess.run([sys.executable, tmp_path / "main.py"], input=f"{10**18} 7", capture_output=True, text=True)
    assert ran.stdout == "Ben\nAnn\n"


def test_only_formula_lets_an_answer_rest_on_a_rule():
    assert sticks.solve(5).basis == "exact"
    answer = sticks.solve(10**15 + 2, formula=True)
    assert (answer.basis, answer.grundy, answer.move.to) == ("proved", 2, [10**15])
    verdicts = sticks.judge(f"{10**15} 1", formula=True)
    assert (verdicts, verdicts.basis) == (["Ben", "Ann"], "proved")


def test_a_wrong_language_is_named():
    with pytest.raises(grundy.InputError, match="java"):
        sticks.export("java")
