"""A program written against the package of release 0.1.0. It uses every public name, and must pass unchanged."""

import dataclasses
import inspect
import pickle
import shutil
import subprocess
import sys

import numpy as np
import pytest

import grundy
from compare import assert_kept
from grundy import DRAW, LOSS, WIN, case, move, split
from releases import FILES

LIMITS = {"threads": 1, "max_memory": "256M", "max_time": 100.0}
LIMIT_DEFAULTS = "threads=None, max_memory=None, max_time=None"
LOADING_DEFAULTS = "set=None, misere=False, max_memory=None, max_time=None"
TAKES = (1, 3, 4)


def assert_has(result, **released):
    assert_kept(released, {name: getattr(result, name) for name in released})


def rule_file(name, **options):
    return grundy.load(FILES / name, **options)


def test_the_public_names_stay():
    names = "Answer Check Clues Error Game Guess InputError InternalError LimitError Move Period Place Rule Table"
    functions = "DRAW LOSS WIN case from_rules game games load move split"
    assert {*names.split(), *functions.split()} <= set(grundy.__all__) <= set(dir(grundy))
    assert {getattr(grundy, name).__module__ for name in names.split()} == {"grundy"}
    built_in = {"digits-board", "soldiers", "nim", "moore-nim", "subtraction:SET", "octal:CODE", "grundys-game"}
    assert isinstance(grundy.games(), list) and built_in <= set(grundy.games())


def test_the_package_runs_as_the_program():
    printed = subprocess.check_output([sys.executable, "-m", "grundy", "--version"], text=True)
    assert printed == f"grundy {grundy.__version__}\n"


@pytest.mark.parametrize(
    ("function", "parameters"),
    [
        (grundy.load, f"game, *, {LOADING_DEFAULTS}"),
        (grundy.from_rules, f"rules, *, name='<rules>', {LOADING_DEFAULTS}"),
        (grundy.split, "*parts"),
        (grundy.move, "to, name=None, points=0"),
        (grundy.case, "start, player=0, **constants"),
        (grundy.Game.solve, f"self, *parts, player=0, {LIMIT_DEFAULTS}"),
        (grundy.Game.explain, f"self, *parts, player=0, {LIMIT_DEFAULTS}"),
        (grundy.Game.judge, f"self, input, *, player=0, {LIMIT_DEFAULTS}"),
        (grundy.Game.table, f"self, to, *, from_=None, player=0, {LIMIT_DEFAULTS}"),
        (grundy.Game.period, f"self, to=None, *, checkpoint=None, {LIMIT_DEFAULTS}"),
        (grundy.Game.guess, f"self, to=None, *, from_=None, seed=None, solve_time=None, player=0, {LIMIT_DEFAULTS}"),
        (
            grundy.Game.check,
            "self, command, *, cases=1000, size=None, seed=None, timeout=10, ignore_case=False, shrink_time=None, "
            + LIMIT_DEFAULTS,
        ),
        (grundy.Table.plot, "self, file"),
    ],
)
def test_parameters_keep_their_names_places_and_defaults(function, parameters):
    def described(function):
        listed = enumerate(inspect.signature(function).parameters.values())
        return {
            each.name: [each.kind.name, repr(each.default), place if each.kind < each.KEYWORD_ONLY else None]
            for place, each in listed
        }

    assert_kept(described(eval(f"lambda {parameters}: None")), described(function))


def test_games_know_their_kind():
    assert_has(grundy.load("soldiers"), name="soldiers", rules=None, partizan=True, misere=False, scoring=False)
    assert_has(rule_file("deque.py"), rules=(FILES / "deque.py").read_text(), partizan=False, scoring=True)
    variant = grundy.load(grundy.load("moore-nim"), set={"K": 2}, misere=True, max_memory=1 << 28, max_time=100)
    assert isinstance(variant, grundy.Game) and repr(variant) == "<Game moore-nim, K=2, misere>"
    mine = grundy.from_rules("T = {}\ndef moves(n):\n    return T.get(n, [])", name="mine", set={"T": {1: [0]}})
    assert (mine.name, mine.solve(1).winner) == ("mine", "first")


def test_solve():
    answer = grundy.load("octal:0.77").solve(27, 5, **LIMITS)
    assert isinstance(answer, grundy.Answer) and isinstance(answer.move, grundy.Move)
    assert_has(answer, winner="first", grundy=12, score=None, plies=None)
    assert_has(answer.move, text="take 1, split into 3 and 23", to=[3, 23, 5], ends=None, part=0, points=0)
    assert repr(answer) == (
        "Answer(winner='first', grundy=12, move=Move(text='take 1, split into 3 and 23', to=[3, 23, 5]))"
    )
    assert {answer} == {grundy.load("octal:0.77").solve(split(27, 5))}
    assert_kept({"grundy": 12, "move": {"part": 0}}, dataclasses.asdict(answer))

    assert_has(grundy.load("nim").solve(2**63 - 1, 1), grundy=2**63 - 2)
    assert_has(grundy.load("nim").solve(0), winner="second", move=None)
    scored = rule_file("deque.py").solve((10, 80, 90, 30))
    assert_has(scored, winner="first", grundy=None, score=10)
    assert_has(scored.move, text="right", to=[(10, 80, 90)], points=30)
    assert_has(rule_file("tic-tac-toe.py").solve("XX.OO....", player=1).move, text="O at c2", to=[], ends="win")
    assert_has(rule_file("token-on-a-graph.py").solve(2), winner="first", plies=1)
    assert_has(rule_file("token-on-a-graph.py").solve(case(1, EDGES=[(1, 1)])), winner="draw")


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (None, None),
        (True, True),
        ("007", "007"),
        (np.int32(-3), -3),
        ([1, (2, "a")], (1, (2, "a"))),
        (range(2), (0, 1)),
        ({1}, frozenset({1})),
        (np.array([[1, 2], [3, 4]]), ((1, 2), (3, 4))),
    ],
)
def test_positions_come_back_as_tuples_and_frozensets(given, read):
    best = rule_file("echo.py", set={"TO": given}).solve(given).move
    assert best.text.startswith(f"{read!r} {read!r} ")
    assert repr(best.to) == repr([("end", read)])


def test_explain_and_judge():
    assert grundy.load("nim").explain(3, 5, player=1, **LIMITS).startswith("Bouton's theorem")
    assert grundy.load("nim").judge("2\n3\n1 2 3\n2\n4 9\n", player=0, **LIMITS) == ["Second", "First"]


def test_a_table_of_numbers():
    table = grundy.load("octal:0.77").table(4, **LIMITS)
    assert isinstance(table, grundy.Table) and table == grundy.load("octal:.77").table(to=4, from_=0)
    assert (len(table), table.shape, table.score) == (5, (5,), None)
    columns = [table.at, table.grundy, table.winner, table.second_wins]
    assert [column.tolist() for column in columns] == [
        [0, 1, 2, 3, 4],
        [0, 1, 2, 3, 1],
        ["second", "first", "first", "first", "first"],
        [True, False, False, False, False],
    ]
    assert [column.dtype for column in columns] == [np.int64, np.int64, np.dtype("U6"), np.bool_]
    assert not any(column.flags.writeable for column in columns)
    assert repr(table) == "<Table of octal:0.77 from 0 to 4, grundy:\n[0 1 2 3 1]>"


def test_tables_of_other_games():
    scores = rule_file("deque.py").table((1, 2), from_=(0, 1))
    assert (scores.shape, scores.grundy, scores.at[1, 0].tolist()) == ((2, 2), None, [1, 1])
    assert scores.score.tolist() == [[1, 2], [0, 1]]
    assert scores.winner.tolist() == [["first", "first"], ["draw", "first"]]
    assert rule_file("token-on-a-graph.py", set={"EDGES": [(1, 1), (2, 3)]}).table(3).grundy.tolist() == [0, None, 1, 0]
    assert grundy.load("nim", misere=True).table(2, player=1).second_wins.tolist() == [False, True, False]


def test_a_table_is_drawn_as_the_command_draws_it(tmp_path):
    table = grundy.load("octal:0.77").table(200)
    table.plot(tmp_path / "own.svg")
    table.plot(str(tmp_path / "own.png"))
    command = [sys.executable, "-m", "grundy", "table", "octal:0.77", "--to", "200", "--plot", tmp_path / "its.svg"]
    subprocess.run(command, check=True)
    assert (tmp_path / "own.svg").read_bytes() == (tmp_path / "its.svg").read_bytes() == table._repr_svg_().encode()
    assert (tmp_path / "own.png").read_bytes().startswith(b"\x89PNG")


def test_period(tmp_path):
    period = grundy.load("subtraction:2,4,7").period(**LIMITS)
    assert isinstance(period, grundy.Period) and period
    assert_has(period, proved=True, preperiod=8, period=3, computed=18, periodic_part=[0, 2, 1])
    assert_has(period, exceptions=[[1, 0], [3, 1], [5, 2], [7, 3]])

    checkpoint = shutil.copy(FILES / "officers-v1.ckpt", tmp_path / "copy.ckpt")
    unproved = grundy.load("octal:0.6").period(2999, checkpoint=checkpoint)
    assert not unproved
    assert_has(unproved, proved=False, preperiod=None, period=None, computed=3000, periodic_part=None, exceptions=None)
    assert checkpoint.stat().st_size == (FILES / "officers-v1.ckpt").stat().st_size + 2000


def test_a_guess_with_rules():
    guess = rule_file("stick-game.py").guess(300, from_=0, seed=2**64 - 1, solve_time=100, player=0, **LIMITS)
    assert isinstance(guess, grundy.Guess) and isinstance(guess[0], grundy.Rule)
    assert list(guess) == guess.rules == [guess.second_wins, guess.grundy]
    assert (len(guess), guess.clues, guess.notes) == (2, None, [])
    assert_has(
        guess.second_wins,
        about="second_wins",
        status="proved",
        checked=301,
        text="Where 0 <= n <= 300, the player to move loses exactly when n mod 7 is 0 or 2.",
        evidence="for all of them, by induction over the moves; it also agrees with 301 positions (n from 0 to 300)",
        python="def second_wins(n):\n    return n % 7 in (0, 2)\n",
    )
    assert "grundy(long long n)" in guess.grundy.cpp
    assert str(guess) == "\n".join(f"{rule.text}\n  proved {rule.evidence}" for rule in guess)


def test_a_guess_with_clues():
    guess = rule_file("scrambled.py").guess(to=5, solve_time=100)
    assert not guess and isinstance(guess.clues, grundy.Clues)
    assert (guess.second_wins, guess.grundy, [type(note) for note in guess.notes]) == (None, None, [str])
    assert_has(guess.clues, checked=6, extent="n from 0 to 5", losing=[0, 2, 4, 5], losing_count=4)
    assert_has(guess.clues, differences=[2, 2, 1], values=[0, 1, 0, 1, 0, 0], oeis="0,1,0,1,0,0")
    assert_has(rule_file("wythoff.py").guess((2, 2), solve_time=100).clues, losing=[(0, 0), (1, 2), (2, 1)])


def test_check():
    def check(**options):
        command = ["sh", FILES / "nim.sh", "first", "second"]
        return grundy.load("nim").check(command, cases=5, size=2, seed=1, timeout=100, **options, **LIMITS)

    wrong = check(shrink_time=100)
    assert isinstance(wrong, grundy.Check) and not wrong
    assert_has(wrong, verdict="wrong", cases=1, seed=1, distinct=1, smallest_size=1, largest_size=1, judge_size=100)
    assert_has(wrong, wins=1, losses=0, draws=0, skipped=0, skipped_by_clock=0, positions=1, explained_case=0)
    assert_has(wrong, input="1\n1\n0\n", expected="Second\n", got="second\n", stderr="")
    assert_has(wrong, reason="expected `Second` but got `second`", shrinking={"from_bytes": 6, "finished": True})
    assert (wrong.explanation, [type(note) for note in wrong.notes]) == (grundy.load("nim").explain(0), [str])

    agreeing = check(ignore_case=True)
    assert agreeing
    assert_has(agreeing, verdict="agrees", cases=5, input=None, explanation=None, notes=[], shrinking=None)


def test_the_decorator_gathers_what_a_function_uses():
    @grundy.game
    def sticks(n):
        return [n - take for take in TAKES if take <= n]

    assert isinstance(sticks, grundy.Game) and (sticks.name, sticks(3)) == ("sticks", [2, 0])
    assert sticks.solve(5).grundy == grundy.from_rules(sticks.rules).solve(5).grundy == 3
    assert grundy.load(sticks, set={"TAKES": (2, 3)}, misere=True).solve(1).winner == "first"


def test_the_decorator_takes_the_other_names_of_a_rule_file():
    def read(words):
        return [int(word) for word in words]

    def sample(size):
        return size

    def write_one(start):
        return f"{start}\n"

    def write_many(starts):
        return "many\n"

    def scored_line(start, result, index):
        return f"{index} {start} {result.score}"

    @grundy.game(set={"TAKES": (1,)}, misere=True, answers=("W", "L"), read=read, sample=sample, write=write_one)
    def sticks(n):
        return [n - take for take in TAKES if take <= n]

    @grundy.game(scoring=True, read=read, sample=sample, write_all=write_many, answer=scored_line)
    def coins(n):
        if n:
            yield move(n - 1, name="take", points=n)

    assert (sticks.judge("3 4"), coins.judge("3 4")) == (["L", "W"], ["0 3 2", "1 4 2"])
    assert [game.check(["true"], size=1, seed=1).input for game in (sticks, coins)] == ["1\n", "many\n"]


def test_the_vocabulary_works_under_plain_python():
    assert tuple(split(1, split(2, 3), (4, 5))) == (1, 2, 3, (4, 5))
    assert_has(move(1, "take", 2), to=1, name="take", points=2)
    assert_has(case(1, player=1, K=2), start=1, player=1, constants={"K": 2})
    assert repr([WIN, LOSS, DRAW]) == "[WIN, LOSS, DRAW]"


def test_an_error_has_its_pieces():
    assert all(issubclass(each, grundy.Error) for each in (grundy.InputError, grundy.LimitError, grundy.InternalError))
    with pytest.raises(ValueError) as caught:
        rule_file("halves.py").solve(3)
    error = caught.value
    assert isinstance(error, grundy.InputError) and isinstance(error.place, grundy.Place)
    assert_has(error.place, source=str(FILES / "halves.py"), line=3, column=15, length=15)
    assert isinstance(error.notes, list) and error.notes
    assert all(piece in str(error) for piece in (error.message, error.place.excerpt, *error.notes, error.hint))


@pytest.mark.parametrize(
    ("exception", "call"),
    [
        (grundy.InputError, lambda: grundy.load("nmi")),
        (grundy.InputError, lambda: grundy.load("nim", set={"K": 2})),
        (grundy.InputError, lambda: grundy.from_rules("def moves(n)")),
        (grundy.InputError, lambda: rule_file("deque.py", misere=True)),
        (grundy.InputError, lambda: rule_file("stick-game.py").judge("1")),
        (grundy.InputError, lambda: rule_file("shiritori.py").guess()),
        (grundy.InputError, lambda: grundy.load("nim").solve((3, 5))),
        (grundy.InputError, lambda: grundy.load("nim").solve()),
        (grundy.InputError, lambda: grundy.load("nim").solve(1.5)),
        (grundy.InputError, lambda: grundy.load("nim").solve(2**63)),
        (grundy.InputError, lambda: grundy.load("nim").solve(1, player=2)),
        (grundy.InputError, lambda: grundy.load("nim").solve(1, max_memory="1X")),
        (grundy.InputError, lambda: grundy.load("nim").period()),
        (grundy.InputError, lambda: grundy.load("nim").check("true")),
        (grundy.InputError, lambda: grundy.load("octal:0.77").table((3, 3))),
        (grundy.LimitError, lambda: rule_file("endless.py").solve(1, max_memory="1M")),
        (grundy.LimitError, lambda: rule_file("spin.py").solve(1, max_time=0.02)),
        (grundy.LimitError, lambda: grundy.load("nim").table(10**9, max_memory=1 << 20)),
    ],
)
def test_errors_keep_their_class(exception, call):
    with pytest.raises(exception) as caught:
        call()
    assert str(caught.value).startswith(caught.value.message)
    assert isinstance(caught.value.hint, str | None)


def test_a_limit_tells_how_far_the_search_for_a_period_came():
    with pytest.raises(grundy.LimitError) as caught:
        grundy.load("octal:0.6").period(max_memory="20K")
    assert caught.value.computed > 0


def test_games_and_results_can_be_pickled():
    game = rule_file("stick-game.py", set={"MOVES": (1, 2)})
    results = [game.solve(5), game.table(5), grundy.load("octal:0.77").period()]
    copy, *copies = pickle.loads(pickle.dumps([game, *results]))
    assert (copy.solve(5), copies) == (results[0], results)


def test_pickles_of_the_release_open():
    builtin, decorated, answer, period, table, error = pickle.loads((FILES / "objects-v1.pickle").read_bytes())
    assert (repr(builtin), builtin.solve((1, 1, 1)).winner) == ("<Game moore-nim, K=2, misere>", "first")
    assert decorated.solve(5).grundy == 3
    assert (answer, period) == (grundy.load("nim").solve(3, 5), grundy.load("subtraction:2,4,7").period())
    assert table == grundy.load("nim", misere=True).table(3)
    assert isinstance(error, grundy.InputError) and error.place.line == 1
