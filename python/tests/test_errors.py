"""Bad input is an exception with the command line's message, and the game lives on."""

import pickle

import numpy as np
import pytest

import grundy

ENDLESS = "def moves(n):\n    while n == 7: pass\n    if n: yield n - 1"


def nested(depth):
    value = ()
    for _ in range(depth):
        value = (value,)
    return value


def doubled(times):
    value = (1,)
    for _ in range(times):
        value = (value, value)
    return value


def holding_itself():
    value = []
    value.append(value)
    return value


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: grundy.load("nimm"), ["solve", "nimm", "--at=1"]),
        (lambda: grundy.load("octal:0.8"), ["solve", "octal:0.8", "--at=1"]),
        (lambda: grundy.load("nim", set={"K": 1}), ["solve", "nim", "--at=1", "--set=K=1"]),
        (lambda: grundy.load("nim").solve(-1), ["solve", "nim", "--at=-1"]),
        (lambda: grundy.load("nim").table(1, from_=2), ["table", "nim", "--from=2", "--to=1"]),
        (lambda: grundy.load("nim").period(), ["period", "nim"]),
        (lambda: grundy.load("nim").check(["./absent"]), ["check", "nim", "--", "./absent"]),
    ],
)
def test_messages_are_the_command_lines(command, call, words):
    with pytest.raises(grundy.InputError) as caught:
        call()
    assert f"error: {caught.value}\n" == command(*words).stderr


def test_an_error_keeps_its_pieces_through_a_pickle(command, tmp_path):
    file = tmp_path / "rules.py"
    file.write_text("def moves(n):\n    yield 1 // n\n")
    with pytest.raises(ValueError) as caught:
        grundy.load(file).solve(0)
    error = pickle.loads(pickle.dumps(caught.value))
    assert f"error: {error}\n" == command("solve", file, "--at=0").stderr
    assert (type(error), vars(error)) == (grundy.InputError, vars(caught.value))
    assert (error.place.source, error.place.line) == (str(file), 2)


@pytest.mark.parametrize(
    "make, cause",
    [
        (lambda: 1.0, "type float"),
        (lambda: np.float64(1), "type float"),
        (lambda: np.datetime64(1, "ns"), "type datetime64"),
        (lambda: np.ma.masked_array([1], [True]), "not a position"),
        (lambda: {1: 2}, "type dict"),
        (lambda: b"1", "type bytes"),
        (lambda: iter([1]), "not a position"),
        (lambda: 2**127, "128 bits"),
        (lambda: 10**10_000, "128 bits"),
        (lambda: "\ud800", "surrogate"),
        (holding_itself, "holds itself"),
        (lambda: doubled(90), "at most 256 MiB"),
        (lambda: range(10**18), "at most 256 MiB"),
        (lambda: ["x" * 10**6] * 10**6, "at most 256 MiB"),
    ],
)
def test_values_that_are_no_positions(make, cause):
    game = grundy.from_rules("def moves(p):\n    return []")
    with pytest.raises(grundy.Error, match=cause):
        game.solve(make())
    assert game.solve(nested(100)).winner == "second"


@pytest.mark.parametrize(
    "call",
    [
        lambda nim: nim.solve(),
        lambda nim: nim.solve(1, grundy.case(1)),
        lambda nim: nim.solve(1, player=2),
        lambda nim: nim.solve(1, threads=0),
        lambda nim: nim.solve(1, max_time=float("nan")),
        lambda nim: nim.solve(1, max_time=10**400),
        lambda nim: nim.solve(1, max_time="1"),
        lambda nim: nim.solve(1, max_memory="1X"),
        lambda nim: nim.solve(1, max_memory=-(10**5000)),
        lambda nim: nim.table(1e3),
        lambda nim: nim.table((1, 2, 3)),
        lambda nim: nim.table((1, 2), from_=0),
        lambda nim: nim.table(1).plot("table.txt"),
        lambda nim: nim.period(-1),
        lambda nim: nim.guess(seed=-1),
        lambda nim: nim.check("python3 solution.py"),
        lambda nim: nim.check(["true"], cases=10**9),
        lambda nim: nim.check(["a\0b"]),
        lambda nim: nim.judge(b"1"),
        lambda nim: grundy.load(3),
        lambda nim: grundy.load("a\0b"),
        lambda nim: grundy.load("."),
        lambda nim: grundy.load(nim, misere="no"),
        lambda nim: grundy.load(nim, set=["K"]),
        lambda nim: grundy.game(len),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(grundy.InputError):
        call(grundy.load("nim"))


def test_limits():
    game = grundy.from_rules(ENDLESS)
    with pytest.raises(grundy.LimitError, match="time limit"):
        game.solve(7, max_time=0.05)
    with pytest.raises(grundy.LimitError, match="time limit"):
        grundy.from_rules(ENDLESS + "\nwhile True: pass", max_time=0.05)
    for arguments in ({"to": 10**6, "max_memory": "1M"}, {"to": 2**63 - 1}, {"to": 2**59, "max_memory": "7E"}):
        with pytest.raises(grundy.LimitError, match="memory"):
            game.table(**arguments)
    assert game.solve(6).winner == "second"


def test_deep_values_and_recursion_on_a_small_stack(python):
    code = """
import threading, grundy
def work():
    wrap = "def wrap(n): return (wrap(n - 1),) if n else ()\\n"
    wrap += "def moves(n): return [wrap(n)] if isinstance(n, int) else []"
    game = grundy.from_rules(wrap)
    print(game.solve(450).winner)
    print(game.solve(100_000, need="winner").winner)
    try: game.solve(600_000)
    except grundy.LimitError: print("refused")
threading.stack_size(512 << 10)
threading.Thread(target=work).start()
"""
    assert python(code).split() == ["first", "first", "refused"]


def test_a_panic_is_an_exception_and_the_game_recovers():
    nim = grundy.load("nim")
    nim._engine.close()
    with pytest.raises(grundy.InternalError, match="has a bug"):
        nim.solve(1)
    assert nim.solve(1).winner == "first"
