"""Lets Ctrl-C stop the engine.

Python runs signal handlers only on its main thread, and only between bytecodes. So long work goes to another thread
while the main one waits. That costs several times as much as a small call, which therefore stays where it is: Python
reports signals to a socket (`signal.set_wakeup_fd`), and a thread that reads it cancels the work.
"""

import os
import signal
import socket
import threading
from collections.abc import Callable
from typing import TypeVar

from ._errors import Cancelled
from ._native import Budget

T = TypeVar("T")
Runner = Callable[[Callable[[Budget], T], Budget], T]


class _Watcher:
    def __init__(self) -> None:
        self.reader, self.writer = socket.socketpair()
        self.writer.setblocking(False)
        self.reader.setblocking(True)
        self.descriptor = self.writer.fileno()
        self.budget: Budget | None = None
        self.thread = threading.Thread(target=self._watch, name="grundy-signals", daemon=True)
        self.thread.start()

    def _watch(self) -> None:
        with self.reader:
            while self.reader.recv(64):
                if budget := self.budget:
                    budget.cancel()


_watcher: _Watcher | None = None


def _on_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident


def _retire_watcher() -> None:
    """Leaves no thread or socket of ours across a fork. Only the main thread knows that they are idle."""
    global _watcher
    if _watcher and _on_main_thread():
        watcher, _watcher = _watcher, None
        if (previous := signal.set_wakeup_fd(-1)) != watcher.descriptor:
            signal.set_wakeup_fd(previous)
        watcher.writer.close()
        watcher.thread.join(1)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_retire_watcher, after_in_child=_retire_watcher)


def run_in_place(work: Callable[[Budget], T], budget: Budget) -> T:
    """For work that may be over in a microsecond, and that can be started again."""
    global _watcher
    if not _on_main_thread():
        return work(budget)
    watcher = _watcher = _watcher or _Watcher()
    attempt = watcher.budget = budget.attempt()
    previous = -1
    try:
        previous = signal.set_wakeup_fd(watcher.descriptor)
        # An event loop that listens for signals must not miss any.
        if previous == -1 or previous == watcher.descriptor:
            previous = -1
            return work(attempt)
    except Cancelled:
        pass  # The signal's handler raised nothing, so the answer is still wanted.
    finally:
        signal.set_wakeup_fd(previous)
        watcher.budget = None
    return run_aside(work, budget)


def run_aside(work: Callable[[Budget], T], budget: Budget) -> T:
    """For any work. An exception from a signal's handler cancels it, and is raised once it has stopped."""
    if not _on_main_thread():
        return work(budget)
    results: list[T] = []
    errors: list[BaseException] = []
    done = threading.Event()

    def run() -> None:
        try:
            results.append(work(budget))
        except BaseException as error:
            errors.append(error)
        done.set()

    thread = threading.Thread(target=run, name="grundy", daemon=True)
    try:
        thread.start()
        # On Windows a signal does not end a wait.
        while not done.wait(0.1):
            pass
    except BaseException:
        budget.cancel()
        raise
    finally:
        if thread.is_alive():
            thread.join()
    if errors:
        raise errors.pop()
    return results.pop()
