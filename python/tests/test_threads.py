"""The interpreter's lock, Ctrl-C, and the installed command."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import grundy

ENDLESS = 'def moves(n):\n    if n == 7: print("busy")\n    while n == 7: pass\n    if n: yield n - 1\n'
PRELUDE = f"import asyncio, os, signal, sys, threading, grundy\ngame = grundy.from_rules({ENDLESS!r})\n"


def interrupted(words, number=signal.SIGINT):
    """Signals a process when it first says that it is busy."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell starts background jobs with SIGINT ignored, and children inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(words, **pipes) as process:
        try:
            assert process.stderr.readline() == "busy\n"
            process.send_signal(number)
            return process.communicate(timeout=300)[0].strip(), process.returncode
        finally:
            process.kill()
            signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize(
    "before, call",
    [
        ("", "game.solve(7)"),
        ("", "game.table(10)"),
        ("", "game.guess(solve_time=1000)"),
        ("", "grundy.from_rules(game.rules + 'list(moves(7))')"),
        ("loop = asyncio.new_event_loop(); loop.add_signal_handler(signal.SIGUSR1, print)", "game.solve(7)"),
    ],
)
def test_ctrl_c_interrupts_and_the_game_lives_on(before, call):
    code = f"{PRELUDE}{before}\ntry: {call}\nexcept KeyboardInterrupt as e: print(e.__context__, game.solve(3).winner)"
    assert interrupted([sys.executable, "-c", code]) == ("None first", 0)


def test_ctrl_c_interrupts_a_forked_child():
    code = f"""{PRELUDE}
game.solve(1)
if child := os.fork():
    signal.signal(signal.SIGINT, lambda *_: os.kill(child, signal.SIGINT))
    os.wait()
else:
    try: game.solve(7)
    except KeyboardInterrupt: print("stopped")
"""
    assert interrupted([sys.executable, "-c", code]) == ("stopped", 0)


def test_ctrl_c_kills_the_command_that_is_checked(python, tmp_path):
    script = f"echo $$ > {tmp_path}/pid; kill -INT $PPID; exec sleep 1000"
    code = f"""{PRELUDE}
signal.signal(signal.SIGINT, signal.default_int_handler)
try: grundy.load("nim").check(["sh", "-c", {script!r}], timeout=1000, threads=1)
except KeyboardInterrupt: print("stopped")
"""
    assert python(code) == "stopped"
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_a_handler_that_raises_nothing_does_not_end_the_call():
    code = f"""{PRELUDE}
handled = []
signal.signal(signal.SIGUSR1, lambda *_: handled.append(print("handled")))
while not handled:
    try: print(game.solve(7, max_time=0.3))
    except grundy.LimitError as error: assert "time limit" in str(error)
print("went on", signal.set_wakeup_fd(-1))
"""
    assert interrupted([sys.executable, "-c", code], signal.SIGUSR1) == ("handled\nwent on -1", 0)


def test_other_threads_run_during_a_call_and_wait_within_their_limit():
    code = f"""{PRELUDE}
import time
signals, endless = [], threading.Thread(target=game.solve, args=[7])
signal.signal(signal.SIGUSR1, lambda *_: signals.append("the game is busy"))
endless.start()
while not signals: time.sleep(0.01)
try: game.solve(3, max_time=0.05)
except grundy.LimitError: print("gave up", endless.is_alive(), flush=True)
os._exit(0)
"""
    assert interrupted([sys.executable, "-c", code], signal.SIGUSR1) == ("gave up True", 0)


def test_a_limit_ends_a_call_on_another_thread():
    with ThreadPoolExecutor() as pool:
        endless = pool.submit(grundy.from_rules(ENDLESS).solve, 7, max_time=0.05)
        assert isinstance(endless.exception(), grundy.LimitError)


def test_threads_share_a_game():
    shared, alone = grundy.load("grundys-game"), grundy.load("grundys-game")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared.solve, range(1, 500))) == [alone.solve(heap) for heap in range(1, 500)]


def test_the_command_has_the_programs_exit_codes(command):
    assert command("--version").stdout.split() == ["grundy", grundy.__version__]
    calls = [("solve", "nim", "--at=1"), ("period", "octal:0.6", "--to=9"), ("solve", "nim", "--at=x"), ("--bad",)]
    assert [command(*words).returncode for words in calls] == [0, 1, 2, 2]


def test_the_command_dies_of_ctrl_c(program, tmp_path):
    (tmp_path / "endless.py").write_text(ENDLESS)
    assert interrupted([program, "solve", tmp_path / "endless.py", "--at=7"]) == ("", -signal.SIGINT)


def test_the_command_is_quiet_on_a_closed_pipe(program):
    words = [program, "table", "nim", "--to=100000000", "--csv"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_command_imports_next_to_nothing(python):
    added = python("import signal, sys; old = {*sys.modules}; import grundy.__main__; print(*{*sys.modules} - old)")
    assert sorted(added.split()) == ["grundy", "grundy.__main__", "grundy._native"]
