"""A game, and everything that can be asked of it."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from . import _arguments as arguments
from ._arguments import Need, Path, Point, Settings
from ._claims import Claim, named_text
from ._errors import Error, InternalError, LimitError, public, refusal
from ._interrupts import Runner, run_aside, run_in_place
from ._native import Budget, Engine, write_whole
from ._recipe import Link, Origin, Recipe
from ._results import (
    Answer,
    Basis,
    Check,
    Export,
    Guess,
    MoveResult,
    Period,
    Proof,
    Verdicts,
    answer_from_fields,
    from_json,
    guess_from_json,
    proof_from_json,
    result_from_fields,
)

if TYPE_CHECKING:
    from ._table import Table
    from ._value import Value

T = TypeVar("T")

PICKLE_VERSION = 1
HOOKS = ("read", "write", "write_all", "sample", "answer", "ANSWERS")
MAX_SEED = 2**64 - 1


@public
class Game:
    """A game with its settings, from `grundy.load`, `grundy.from_rules` or `@grundy.game`.

    It keeps what it has solved, and stays usable after any error or Ctrl-C. Calls release the interpreter's lock;
    threads that share a game take turns. A pickle holds its rules and settings, but not what it has solved.

    Every call takes the command line's limits: `threads`, `max_memory` (bytes, or a size such as `"2G"`) and
    `max_time` (seconds). Reaching one raises `LimitError`, and bad input raises `InputError`. `player` is who moves
    now, where the sides have different moves.
    """

    def __init__(self, recipe: Recipe) -> None:
        """Use `grundy.load`."""
        self._recipe = recipe
        self._engine: Engine | None = None

    @property
    def name(self) -> str:
        return self._recipe.name

    @property
    def rules(self) -> str | None:
        """The text that is compiled, or `None` for a built-in game."""
        return self._settled().rules

    @property
    def partizan(self) -> bool:
        """Whether the sides have different moves."""
        return self._loaded().partizan

    @property
    def misere(self) -> bool:
        """Whether a player with no move wins."""
        return self._loaded().misere

    @property
    def scoring(self) -> bool:
        """Whether the players count points."""
        return self._loaded().scoring

    def solve(
        self,
        *parts: object,
        player: int = 0,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
        need: Need | None = None,
        formula: bool = False,
    ) -> Answer:
        """Who wins a position, with a best move.

        Several parts are a sum: `solve(3, 5)` has two, and `solve((3, 5))` has one. A `split` or a `case` will do too.
        With a `need` of less than `"all"`, the answer holds only that much, and the search prunes.
        With `formula`, a position too large to search is answered by the rule that `guess` finds; see `Answer.basis`.
        """
        start, budget = arguments.start(parts, player), arguments.budget(threads, max_memory, max_time)
        if formula is False:
            return answer_from_fields(self._ask(Engine.solve, (*start, arguments.need(need), False), budget))
        asked = arguments.need(need), arguments.flag("formula", formula)
        return answer_from_fields(self._with_hooks(["sample"])._ask(Engine.solve, (*start, *asked), budget, run_aside))

    def all_moves(
        self,
        *parts: object,
        player: int = 0,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
    ) -> list[MoveResult]:
        """Every legal move, and whether it wins, loses or draws."""
        start, budget = arguments.start(parts, player), arguments.budget(threads, max_memory, max_time)
        return [result_from_fields(fields) for fields in self._ask(Engine.all_moves, start, budget)]

    def explain(
        self,
        *parts: object,
        player: int = 0,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
        need: Need | None = None,
    ) -> str:
        """The reasons for the answer of `solve`, as text."""
        start, budget = arguments.start(parts, player), arguments.budget(threads, max_memory, max_time)
        return self._ask(Engine.explain, (*start, arguments.need(need)), budget)

    def value(
        self,
        *parts: object,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
    ) -> Value:
        """The canonical form of a position or a sum, in which player 0 is Left."""
        from ._value import Value

        (start, _, settings), budget = arguments.start(parts, 0), arguments.budget(threads, max_memory, max_time)
        return Value._of(self._ask(Engine.value, (start, settings), budget))

    def explain_value(
        self,
        *parts: object,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
    ) -> str:
        """Each side's moves with their values, and why the dominated and reversible ones go, as text."""
        (start, _, settings), budget = arguments.start(parts, 0), arguments.budget(threads, max_memory, max_time)
        return self._ask(Engine.explain_value, (start, settings), budget)

    def judge(
        self,
        input: str,
        *,
        player: int = 0,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
        need: Need | None = None,
        formula: bool = False,
    ) -> list[str]:
        """What the judge expects for each case of `input`, the text of an input in the judge's format.

        With `formula`, as for `solve`, the list is a `Verdicts`, which also has a `basis`.
        """
        text, second = arguments.text("input", input), arguments.is_second(player)
        budget = arguments.budget(threads, max_memory, max_time)
        asked = arguments.need(need), arguments.flag("formula", formula)
        run: Runner[tuple[list[str], Basis]] = run_aside if formula else run_in_place
        lines, basis = self._with_hooks(HOOKS)._ask(Engine.judge, (text, second, *asked), budget, run)
        if formula:
            lines = Verdicts(lines)
            lines.basis = basis
        return lines

    def table(
        self,
        to: Point,
        *,
        from_: Point | None = None,
        player: int = 0,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
    ) -> Table:
        """The answers from `from_` (by default 0) to `to`, both included, as NumPy arrays of 8 bytes a position.

        The ends are numbers, or pairs such as `(20, 30)`.
        """
        from ._table import Table

        last, second = arguments.end("to", to), arguments.is_second(player)
        first = None if from_ is None else arguments.end("from_", from_)
        budget = arguments.budget(threads, max_memory, max_time)
        columns = self._ask(Engine.table, (first, last, second), budget)
        ends = [(low or 0, high) for low, high in zip(first or (0, 0), last) if high is not None]
        shape = tuple(high - low + 1 for low, high in ends)
        title = self.name + ", misère" * self.misere
        return Table(title, tuple(low for low, _ in ends), shape, columns, columns.kinds())

    def period(
        self,
        to: int | None = None,
        *,
        checkpoint: Path | None = None,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
    ) -> Period:
        """Finds and proves the period of a built-in heap game's Grundy values.

        It searches the heaps up to `to`, or until a proof or a limit. `checkpoint` is a file to save the values to
        as they come, and to resume from.
        """
        request = json.dumps({"to": arguments.optional_whole("to", to)})
        file = None if checkpoint is None else arguments.path("checkpoint", checkpoint)
        budget = arguments.budget(threads, max_memory, max_time)
        # An engine locks its checkpoint for as long as it lives.
        game = self if file is None else Game(self._settled())
        try:
            return from_json(Period, json.loads(game._ask(Engine.period, (request, file), budget, run_aside)))
        except LimitError as error:
            error.computed = game._ask(Engine.heaps_computed, (), arguments.budget()) if game._engine else 0
            raise
        finally:
            if game is not self and game._engine:
                game._engine.close()

    def guess(
        self,
        to: Point | None = None,
        *,
        from_: Point | None = None,
        seed: int | None = None,
        solve_time: float | None = None,
        player: int = 0,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
    ) -> Guess:
        """The simplest formulas for who wins and for the Grundy values, or clues if none fits. It takes seconds.

        `from_` and `to` bound the positions that they are about. `solve_time` is how long to solve positions for.
        """
        request = {
            "from": arguments.optional_point("from_", from_),
            "to": arguments.optional_point("to", to),
            "seed": arguments.optional_whole("seed", seed, 0, MAX_SEED),
            "player": int(arguments.is_second(player)),
        }
        asked = json.dumps(request), arguments.seconds("solve_time", solve_time)
        budget = arguments.budget(threads, max_memory, max_time)
        found = self._with_hooks(["sample"])._ask(Engine.guess, asked, budget, run_aside)
        return guess_from_json(json.loads(found))

    def prove(
        self,
        claim: Claim,
        to: Point | None = None,
        *,
        from_: Point | None = None,
        player: int = 0,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
    ) -> Proof:
        """Proves a claim for every position, or finds one where it fails.

        `claim` is a function named `second_wins` or `grundy`, the text or path of a file that defines one or both, or
        what `guess` found. `from_` and `to` bound the positions that it is about.
        """
        name, text = named_text(claim)
        request = {
            "claim": text,
            "from": arguments.optional_point("from_", from_),
            "to": arguments.optional_point("to", to),
            "player": int(arguments.is_second(player)),
        }
        budget = arguments.budget(threads, max_memory, max_time)
        found = self._with_hooks(["sample"])._ask(Engine.prove, (json.dumps(request), name), budget, run_aside)
        return proof_from_json(json.loads(found))

    def export(
        self,
        lang: Literal["cpp", "python"],
        output: Path | None = None,
        *,
        method: Literal["proved", "search", "rule"] | None = None,
        input: str | None = None,
        checks: int | None = None,
        timeout: float | None = None,
        player: int = 0,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
    ) -> Export:
        """One source file for the judge, which is checked against the solver and then written to `output`, if given.

        It uses a proved rule; else the search, if that is quick enough; else a rule that fits. `method` forces one.
        `input` is the text of a judge's input to time it on, and `checks` how many inputs to make up. The check
        ends at one that takes over `timeout` seconds, 3 by default.
        """
        request = {
            "lang": arguments.text("lang", lang),
            "method": None if method is None else arguments.text("method", method),
            "input": None if input is None else arguments.text("input", input),
            "checks": arguments.optional_whole("checks", checks),
            "timeout": arguments.seconds("timeout", timeout),
            "player": int(arguments.is_second(player)),
        }
        path = None if output is None else arguments.path("output", output)
        budget = arguments.budget(threads, max_memory, max_time)
        found = self._with_hooks(HOOKS)._ask(Engine.export, (json.dumps(request),), budget, run_aside)
        export = from_json(Export, json.loads(found))
        if path is not None:
            write_whole(path, export.source.encode())
        return export

    def check(
        self,
        command: Sequence[Path],
        *,
        cases: int = 1000,
        size: int | None = None,
        seed: int | None = None,
        timeout: float = 10,
        ignore_case: bool = False,
        any_best_move: bool = False,
        shrink_time: float | None = None,
        threads: int | None = None,
        max_memory: int | str | None = None,
        max_time: float | None = None,
    ) -> Check:
        """Runs a solution on `cases` random inputs up to `size`, and shrinks the first that it fails on.

        `command` is a program and its arguments, such as `["python3", "solution.py"]`. It runs without a shell, for
        at most `timeout` seconds an input.
        """
        if isinstance(command, str) or not isinstance(command, Sequence) or not command:
            raise arguments.expected("command", 'a list such as ["python3", "solution.py"]', command)
        if timeout is None:
            raise arguments.expected("timeout", "a number of seconds", timeout)
        words = [arguments.path("each word of command", word) for word in command]
        request = {
            "cases": arguments.whole("cases", cases, 1),
            "size": arguments.optional_whole("size", size, 1),
            "seed": arguments.optional_whole("seed", seed, 0, MAX_SEED),
            "timeout": arguments.seconds("timeout", timeout),
            "ignore_case": arguments.flag("ignore_case", ignore_case),
            "any_best_move": arguments.flag("any_best_move", any_best_move),
            "shrink_time": arguments.seconds("shrink_time", shrink_time),
        }
        budget = arguments.budget(threads, max_memory, max_time)
        # A seed repeats its inputs only on a game that has solved nothing yet.
        game = Game(self._with_hooks(HOOKS)._settled())
        return from_json(Check, json.loads(game._ask(Engine.check, (json.dumps(request), words), budget, run_aside)))

    def __repr__(self) -> str:
        words = [self.name, *(f"{name}={reprlib.repr(value)}" for name, value in self._recipe.settings)]
        kinds = ("partizan", "misere", "scoring")
        words += [kind for kind in kinds if getattr(self._engine or self._recipe, kind, False)]
        return f"<Game {', '.join(words)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Game._unpickle, (PICKLE_VERSION, *self._settled().plain())

    @staticmethod
    def _unpickle(version: int, *fields: Any) -> Game:
        if version != PICKLE_VERSION:
            raise refusal(f"this game was pickled in format {version}", "install the grundy that pickled it")
        name, rules, settings, misere, links = fields
        links = tuple(Link(line, start, end, Origin(*origin)) for line, start, end, origin in links)
        return Game(Recipe(name, rules, settings, misere, links))

    def _settled(self) -> Recipe:
        """The whole recipe. That of a decorated function may wait for names defined below it."""
        return self._recipe

    def _with_hooks(self, hooks: Sequence[str]) -> Game:
        """This game with what it has of these names of a rule file."""
        return self

    def _varied(self, settings: Settings, misere: bool) -> Game:
        return Game(self._recipe.varied(settings, misere))

    def _loaded(self, budget: Budget | None = None) -> Engine:
        engine = self._engine
        if engine is None:
            recipe = self._settled()
            try:
                engine = self._engine = run_in_place(recipe.load, budget or arguments.budget())
            except Error as error:
                raise self._noted(error) from None
        return engine

    def _ask(
        self, call: Callable[..., T], asked: tuple[object, ...], budget: Budget, run: Runner[T] = run_in_place
    ) -> T:
        engine = self._engine or self._loaded(budget)
        try:
            return run(partial(call, engine, *asked), budget)
        except Error as error:
            raise self._noted(error) from None

    def _noted(self, error: Error) -> Error:
        """An error from the engine, as the user should see it."""
        if isinstance(error, InternalError):
            self._engine = None
        self._settled().point_at_origin(error)
        return error.with_traceback(None)
