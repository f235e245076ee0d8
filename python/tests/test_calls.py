"""Each call gives what the command line gives."""

import doctest
import json
import pickle
import runpy
import sys
import tracemalloc
from dataclasses import asdict
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import grundy

EXAMPLES = Path(__file__).parents[2] / "examples"
ANSWERS = [path for path in sorted(EXAMPLES.glob("answers/*.jsonl")) if (EXAMPLES / f"{path.stem}.py").exists()]
CYCLE_FROM_THREE = "def moves(n):\n    if n: yield n - 1\n    if n == 3: yield 3\n    if n == 5: yield 5\n"
SCORED = "from grundy import move\nSCORING = True\ndef moves(n):\n    if n: yield move(n - 1, points=[1, 1, -3][n % 3])"


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("answers", ANSWERS, ids=lambda path: path.stem)
def test_known_answers_of_rule_files(answers):
    for line in map(json.loads, answers.read_text().splitlines()):
        game = grundy.load(EXAMPLES / f"{answers.stem}.py", set=line.get("set"), misere=line.get("misere", False))
        answer = game.solve(*line["at"], player=line.get("player", 0))
        assert (answer.winner, answer.score) == (line["winner"], line["score"])
        assert line["grundy"] in (None, answer.grundy)


@pytest.mark.parametrize("rules", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_a_rule_file_imports_under_plain_python(rules):
    assert callable(runpy.run_path(str(rules))["moves"])


def test_the_vocabulary_of_rule_files():
    assert list(grundy.split(1, grundy.split(2, (3, 4)))) == [1, 2, (3, 4)]
    assert grundy.move(grundy.WIN, name="mate") == (grundy.WIN, "mate", 0)
    assert grundy.case(3, player=1, K=2) == (3, 1, {"K": 2})
    assert len({grundy.WIN, grundy.LOSS, grundy.DRAW, 1, 0, -1}) == 6
    assert all(getattr(grundy, name).__doc__ for name in grundy.__all__)


@pytest.mark.parametrize(
    "name, parts",
    [
        ("octal:0.77", [27, 5]),
        ("nim", [3, 3]),
        ("digits-board", [["43", "12"]]),
        (str(EXAMPLES / "deque.py"), [[10, 80, 90, 30]]),
        (str(EXAMPLES / "token-on-a-graph.py"), [2]),
    ],
)
def test_solve_has_the_keys_of_the_json(command_json, name, parts):
    [expected] = command_json("solve", name, *(f"--at={json.dumps(part)}" for part in parts))
    if expected["move"]:
        expected["move"].setdefault("points", 0)
    answer = grundy.load(name).solve(*parts)
    assert as_json(asdict(answer)) | {"basis": answer.basis} == expected


def test_every_way_to_write_a_start():
    nim, moore = grundy.load("nim"), grundy.load("moore-nim")
    assert nim.solve(3, 5) == nim.solve(grundy.split(3), np.uint8(5)) == nim.solve(grundy.case(grundy.split(3, 5)))
    assert moore.solve([1, 2]) == moore.solve(np.array([1, 2])) == moore.solve(range(1, 3))
    assert [moore.solve(start).winner for start in ((1, 1), grundy.case((1, 1), K=2))] == ["second", "first"]
    echo = grundy.from_rules("def moves(p):\n    if p[0]: yield (0, p[1])")
    given = [None, True, "é", {1}, {"set": [2, 2]}, -(2**63)]
    assert repr(echo.solve((1, given)).move.to) == repr([(0, (*given[:3], frozenset({1}), frozenset({2}), -(2**63)))])


def test_settings_and_variants():
    takes = [1, 2]
    sticks = grundy.load(EXAMPLES / "stick-game.py", set={"MOVES": takes})
    takes.append(3)
    misere = grundy.load(sticks, misere=True)
    assert [game.solve(3).winner for game in (sticks, misere)] == ["second", "first"]
    assert repr(misere).endswith("stick-game.py, MOVES=(1, 2), misere>")


def test_a_setting_may_be_a_dict():
    game = grundy.from_rules("EDGES = {}\ndef moves(node):\n    return EDGES[node]")
    graph = grundy.load(game, set={"EDGES": {"a": ["b", "c"], "b": ["c"], "c": []}})
    assert [graph.solve(node).grundy for node in "abc"] == [2, 1, 0]


def test_explain_and_judge(command):
    assert grundy.load("nim").explain(3, 5) in command("solve", "nim", "--at=3", "--at=5", "--explain").stdout
    assert grundy.load(EXAMPLES / "wythoff.py").judge("2 1\n8 4\n") == ["0", "1"]


@pytest.mark.parametrize(
    "rules, first, last",
    [(CYCLE_FROM_THREE, 0, 6), (CYCLE_FROM_THREE, 3, 6), (SCORED, 0, 9), ("wythoff", (1, 2), (4, 8)), ("", 60, 99)],
)
def test_a_table_has_the_rows_of_the_json(command_json, tmp_path, rules, first, last):
    name = {"": "octal:0.77", "wythoff": EXAMPLES / "wythoff.py"}.get(rules, tmp_path / "rules.py")
    (tmp_path / "rules.py").write_text(rules)
    rows = command_json("table", name, f"--from={first}", f"--to={last}")
    table = grundy.load(name).table(last, from_=first)
    assert table.at.reshape(len(rows), -1).squeeze().tolist() == [row["at"] for row in rows]
    assert table.second_wins.ravel().tolist() == [row["winner"] == "second" for row in rows]
    for key in ("winner", "grundy", "score"):
        column = getattr(table, key)
        assert ([None] * len(rows) if column is None else column.ravel().tolist()) == [row[key] for row in rows]
    assert pickle.loads(pickle.dumps(table)) == table
    assert f"from {first} to {last}" in repr(table)


def test_a_large_table_makes_no_object_a_value():
    kayles = grundy.load("octal:0.77")
    kayles.table(1)
    tracemalloc.start()
    values = kayles.table(to=10**6).grundy
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000
    assert (values.dtype, values.shape, values[999_999]) == (np.int64, (10**6 + 1,), kayles.solve(999_999).grundy)


@pytest.mark.parametrize("name, last", [("octal:0.77", 100), (str(EXAMPLES / "wythoff.py"), (9, 20))])
def test_a_table_shows_as_the_command_lines_plot(command, tmp_path, name, last):
    table = pickle.loads(pickle.dumps(grundy.load(name).table(last)))
    for ending in ("svg", "png"):
        command("table", name, f"--to={last}", "--plot", tmp_path / f"theirs.{ending}")
        table.plot(tmp_path / f"ours.{ending}")
        assert (tmp_path / f"ours.{ending}").read_bytes() == (tmp_path / f"theirs.{ending}").read_bytes()
    assert ElementTree.fromstring(table._repr_svg_()).tag.endswith("svg")


def test_period(command_json):
    period = grundy.load("octal:0.77").period()
    assert [asdict(period)] == command_json("period", "octal:0.77")
    assert period and (period.preperiod, period.period) == (71, 12)
    assert not grundy.load("octal:0.6").period(to=500)


def test_a_checkpoint_is_free_after_each_call(tmp_path):
    officers, file = grundy.load("octal:0.6"), tmp_path / "officers"
    with pytest.raises(grundy.LimitError) as limit:
        officers.period(checkpoint=file, max_time=0.5)
    assert limit.value.computed is not None
    assert officers.period(500, checkpoint=file).computed > 500
    with pytest.raises(grundy.InputError):
        grundy.load("octal:0.77").period(checkpoint=file)


def test_guess(command_json):
    guess = grundy.load("subtraction:1,3,4").guess(to=200)
    printed = command_json("guess", "subtraction:1,3,4", "--to=200")
    assert [{**asdict(rule), "up_to": rule.up_to} for rule in guess] == printed
    names = {}
    exec(guess.second_wins.python, names)
    assert [n for n in range(15) if names["second_wins"](n)] == [0, 2, 7, 9, 14]
    assert guess.grundy.text in str(guess)
    assert pickle.loads(pickle.dumps(guess)) == guess


def test_a_guess_without_a_rule_has_clues():
    guess = grundy.load("octal:0.007").guess(to=300)
    assert not guess and guess.clues.losing[:3] == [0, 1, 2]


def test_check(command_json):
    wythoff, wrong = grundy.load(EXAMPLES / "wythoff.py"), ["echo", "1"]
    report = wythoff.check(wrong, seed=5, size=4)
    assert [asdict(report)] == command_json("check", wythoff.name, "--seed=5", "--size=4", "--", *wrong)
    assert not report and (report.verdict, report.expected.strip()) == ("wrong", "0")
    right = [sys.executable, "-c", "a, b = sorted(map(int, input().split())); print(int(a != int((b - a) * 1.618034)))"]
    assert wythoff.check(right, cases=3, size=5, timeout=100).verdict == "agrees"


def test_a_pickle_needs_neither_the_file_nor_the_process(python, tmp_path):
    file = tmp_path / "sticks.py"
    file.write_text((EXAMPLES / "stick-game.py").read_text(), encoding="utf-16")
    game = grundy.load(file, set={"MOVES": (1, 2)}, misere=True)
    file.unlink()
    saved = pickle.dumps((game, game.solve(5)))
    assert python(f"import pickle; game, answer = pickle.loads({saved!r}); print(game.solve(5) == answer)") == "True"
    assert b"grundy._r" not in saved


def test_a_pickle_of_the_first_format_still_loads():
    saved = b"cgrundy\nGame._unpickle\n(I1\nVmoore-nim\nN((VK\nI2\nttI00\n(ttR."
    assert pickle.loads(b"\x80\x04" + saved).solve((1, 1, 1)).winner == "second"
    with pytest.raises(grundy.InputError, match="format 9"):
        pickle.loads(b"\x80\x04" + saved.replace(b"I1\n", b"I9\n"))


def test_numpy_is_imported_only_for_a_table(python):
    code = "import sys, grundy; grundy.load('nim').solve(3); grundy.game(lambda n: range(n)); print(*sys.modules)"
    assert "numpy" not in python(code).split()


def test_the_manual_and_the_packages_docstring():
    manual = doctest.testfile(str(EXAMPLES.with_name("docs") / "python.md"), module_relative=False, encoding="utf-8")
    for failed, tried in (manual, doctest.testmod(grundy)):
        assert tried and not failed


def test_huge_ints_and_deep_positions_go_in_and_come_out():
    game = grundy.from_rules("def moves(p):\n    if p:\n        yield p[0]")
    echo = grundy.from_rules("def moves(p):\n    if len(p) == 1:\n        yield p[0]")
    assert echo.solve(((2**127 - 1, -(2**64)),)).move.to == [(2**127 - 1, -(2**64))]
    tree = ()
    for _ in range(100_001):
        tree = (tree,)
    (after,), depth = game.solve(tree).move.to, 0
    while after:
        after, depth = after[0], depth + 1
    assert depth == 100_000


def second_wins(n):
    return n % 4 == 0 and n != 400


def test_a_claim_is_text_a_file_a_function_or_a_guess(tmp_path):
    game = grundy.from_rules("def moves(n):\n    return range(max(n - 3, 0), n)")
    text = "def grundy(n):\n    return n % 4"
    (tmp_path / "claim.py").write_text(text)
    guess = game.guess(200, solve_time=600)
    assert guess.grundy.status == "proved" and guess.grundy.up_to == 200
    for claim in (text, tmp_path / "claim.py", str(tmp_path / "claim.py"), guess, guess.second_wins):
        proof = game.prove(claim)
        assert proof and proof.up_to == 2**60 - 1 and proof.counterexample is None
    refuted = game.prove(second_wins)
    assert not refuted and refuted.counterexample == 400 and str(refuted).startswith("refuted: ")
    assert game.prove(second_wins, 399, from_=7).up_to == 399
