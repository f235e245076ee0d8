"""Answers as data. Their attributes are the keys of the command line's JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from . import _native
from ._errors import public

T = TypeVar("T")
Basis = Literal["exact", "proved", "fits"]


def from_json(cls: type[T], keys: dict[str, Any]) -> T:
    known = {each.name for each in fields(cls)}  # type: ignore[arg-type]
    return cls(**{key: value for key, value in keys.items() if key in known})


def _brief(result: object, *names: str) -> str:
    """A `repr` that leaves out what is `None`."""
    shown = (f"{name}={value!r}" for name in names if (value := getattr(result, name)) is not None)
    return f"{type(result).__name__}({', '.join(shown)})"


@public
@dataclass(frozen=True, repr=False)
class Move:
    """One legal move."""

    text: str
    """Its name, or a description where it has none."""
    to: list[Any] = field(hash=False)
    """Every part after it, dead ones too: `game.solve(*move.to)` goes on from there. Empty if it ends the game."""
    ends: Literal["win", "loss", "draw"] | None
    """The result for the mover, if it ends the whole game."""
    part: int
    """Which part is moved in, counting from 0."""
    points: int
    """What the mover scores."""

    @property
    def again(self) -> bool:
        """Whether the mover moves again. It is no field, so that `astuple` and `asdict` keep their shape."""
        return bool(self.__dict__.get("_again"))

    def _shown(self) -> list[str]:
        return ["text", "ends" if self.ends else "to", *(name for name in ("points", "again") if getattr(self, name))]

    def __repr__(self) -> str:
        return _brief(self, *self._shown())


@public
@dataclass(frozen=True, repr=False, kw_only=True)
class MoveResult(Move):
    """A legal move, and what comes of it."""

    result: Literal["win", "loss", "draw"]
    """For the mover, with best play afterwards."""
    score: int | None
    """In a scoring game, the mover's points minus the other's from this move on."""

    def __repr__(self) -> str:
        return _brief(self, *self._shown(), "result", "score")


@public
@dataclass(frozen=True, repr=False)
class Answer:
    """Who wins, and how. An attribute is `None` where it has no meaning or was not needed."""

    winner: Literal["first", "second", "draw"]
    """`"first"` is the player to move."""
    grundy: int | None
    score: int | None
    """In a scoring game, the mover's points minus the other's."""
    plies: int | None
    """The moves of both players when the winner hurries and the loser stalls."""
    move: Move | None
    """A best move, whenever the mover wins by moving, can hold a draw, or has a move in a scoring game."""

    @property
    def basis(self) -> Basis:
        """`"exact"`, unless `formula=True` was given. It is no field, so that `astuple` keeps its shape."""
        basis: Basis = self.__dict__.get("_basis", "exact")
        return basis

    def __repr__(self) -> str:
        return _brief(self, "winner", "grundy", "score", "plies", "move", *["basis"] * (self.basis != "exact"))


@public
class Verdicts(list[str]):
    """What a judge expects for each case, where a formula may have given it."""

    basis: Basis
    """The least sure basis of any of them."""


def result_from_fields(given: tuple[Any, ...]) -> MoveResult:
    played, result, score = given
    made = MoveResult(*played[:-1], result=result, score=score)
    made.__dict__["_again"] = played[-1]
    return made


def answer_from_fields(given: tuple[Any, ...]) -> Answer:
    """Skips `__init__`, which in a frozen class would take longer than solving a small position."""
    answer = object.__new__(Answer)
    own = answer.__dict__
    own["winner"], own["grundy"], own["score"], own["plies"], own["_basis"], own["move"] = given
    if best := own["move"]:
        own["move"] = object.__new__(Move)
        own = own["move"].__dict__
        own["text"], own["to"], own["ends"], own["part"], own["points"], own["_again"] = best
    return answer


@public
@dataclass(frozen=True, repr=False)
class Period:
    """The result of a search for a period, true if one is proved. One that is only observed is never reported."""

    proved: bool
    preperiod: int | None
    """The first heap from which the period holds, counting from heap 0."""
    period: int | None
    """The least period."""
    computed: int
    """How many heaps the proof rests on; without a proof, how many were searched."""
    periodic_part: list[int] | None = field(hash=False)
    """Heap `n` has the value `periodic_part[n % period]`, unless it is an exception. `None` if over 4,096 long."""
    exceptions: list[list[int]] | None = field(hash=False)
    """Each heap that breaks the period, with its value. `None` if there are over 4,096."""

    def __bool__(self) -> bool:
        return self.proved

    def __repr__(self) -> str:
        return _brief(self, "proved", "preperiod", "period", "computed")


@public
@dataclass(frozen=True, repr=False)
class Rule:
    """A formula, in words and in code."""

    about: Literal["second_wins", "grundy", "score"]
    status: Literal["proved", "fits"]
    checked: int
    """How many solved positions it agrees with."""
    text: str
    evidence: str
    """How far it was checked, worded to follow `status`."""
    python: str
    """Source that defines a function of one position, named as `about` says."""
    cpp: str

    @property
    def up_to(self) -> int | None:
        """The largest number that `text` speaks for, or `None`. It is no field, so that `astuple` keeps its shape."""
        return self.__dict__.get("_up_to")

    def __repr__(self) -> str:
        return _brief(self, "about", "status", "checked", "text")

    def __str__(self) -> str:
        return f"{self.text}\n  {self.status} {self.evidence}"


@public
@dataclass(frozen=True)
class Clues:
    """What helps a person go on where no rule fits."""

    checked: int
    """How many positions were solved."""
    extent: str
    """Which they were, in words."""
    losing: list[Any]
    """The smallest positions that the player to move loses."""
    losing_count: int
    differences: list[int]
    """For numbers, the steps between those of `losing`; for pairs, the second number minus the first."""
    values: list[int]
    """The first Grundy values or scores, for a game on one number."""
    oeis: str
    """Terms to paste into the search box of the OEIS."""
    text: str = field(default="No rule found.", compare=False, repr=False)
    """All this, as the command line words it."""


@public
@dataclass(frozen=True, repr=False)
class Guess:
    """The rules that a guess found, as a sequence: who wins, then the values or scores. Either may be missing."""

    rules: list[Rule]
    clues: Clues | None
    """There exactly when no rule is."""
    notes: list[str]
    """Sentences on what was skipped, or nearly fitted."""

    @property
    def second_wins(self) -> Rule | None:
        """The rule for when the player to move loses."""
        return next((rule for rule in self.rules if rule.about == "second_wins"), None)

    @property
    def grundy(self) -> Rule | None:
        """The rule for the Grundy values."""
        return next((rule for rule in self.rules if rule.about == "grundy"), None)

    @property
    def score(self) -> Rule | None:
        """The rule for the score of a scoring game."""
        return next((rule for rule in self.rules if rule.about == "score"), None)

    def __len__(self) -> int:
        return len(self.rules)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self.rules)

    def __getitem__(self, index: int) -> Rule:
        return self.rules[index]

    def __repr__(self) -> str:
        return _brief(self, "rules", "clues", *["notes"] * bool(self.notes))

    def __str__(self) -> str:
        lines = [str(rule) for rule in self.rules]
        if self.clues:
            lines.append(self.clues.text)
        return "\n".join([*lines, *(f"note: {note}" for note in self.notes)])


def _rule_from_json(keys: dict[str, Any]) -> Rule:
    rule = from_json(Rule, keys)
    vars(rule)["_up_to"] = keys["up_to"]
    return rule


def guess_from_json(keys: dict[str, Any]) -> Guess:
    clues = keys["clues"]
    if clues:
        clues = from_json(Clues, {**clues, "losing": [_native.frozen(position) for position in clues["losing"]]})
    return Guess([_rule_from_json(rule) for rule in keys["rules"]], clues, keys["notes"])


@public
@dataclass(frozen=True, repr=False)
class Proof:
    """What became of a claim, true if it is proved."""

    verdict: Literal["proved", "refuted", "unknown"]
    up_to: int | None
    """The largest number that a proved claim holds for."""
    counterexample: Any
    """Where a refuted claim is wrong, or `None`."""
    reason: str
    """What was proved, what is wrong, or what stopped the proof."""

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        return _brief(self, "verdict", "up_to", "counterexample")

    def __str__(self) -> str:
        return f"{self.verdict}: {self.reason}"


def proof_from_json(keys: dict[str, Any]) -> Proof:
    return from_json(Proof, {**keys, "counterexample": _native.frozen(keys["counterexample"])})


@public
@dataclass(frozen=True, repr=False)
class Export:
    """A program that reads the judge's input and prints the judge's output. `str` gives its source."""

    source: str
    basis: Basis
    """What its answers rest on."""
    checked: int
    """On how many inputs it agreed with the solver."""
    seconds: float | None
    """Its time on the input that was given, if it finished."""
    notes: list[str] = field(hash=False)
    """Sentences on what could not be done, or may go wrong."""

    def __repr__(self) -> str:
        return _brief(self, "basis", "checked", "seconds", *["notes"] * bool(self.notes))

    def __str__(self) -> str:
        return self.source


@public
@dataclass(frozen=True, repr=False)
class Check:
    """How a solution did, true if it agrees. From `input` on, the attributes tell of the failure."""

    verdict: Literal["agrees", "wrong", "crash", "timeout"]
    cases: int
    """How many inputs were tried, the first failing one included."""
    seed: int
    """With the same arguments, it repeats the run."""
    distinct: int
    """How many of the inputs differ."""
    smallest_size: int
    largest_size: int
    judge_size: int | None
    """The judge's largest size, where the game knows it."""
    wins: int
    """The positions in the inputs that the player to move wins."""
    losses: int
    draws: int
    skipped: int
    """Starts left out as too costly to solve."""
    skipped_by_clock: int
    """Those of them that a clock stopped. If there are any, the seed may give other inputs another time."""
    input: str | None = None
    expected: str | None = None
    got: str | None = None
    stderr: str | None = None
    reason: str | None = None
    """What went wrong, in a line."""
    positions: int | None = None
    """How many cases the input holds."""
    explained_case: int | None = None
    explanation: str | None = None
    """Why the expected answer to `explained_case`, counting from 0, is right."""
    notes: list[str] = field(default_factory=list, hash=False)
    """Signs that the fault may lie elsewhere than it seems."""
    shrinking: dict[str, int] | None = field(default=None, hash=False)
    """`from_bytes`, the length of the first failing input, and whether shrinking `finished`."""

    def __bool__(self) -> bool:
        return self.verdict == "agrees"

    def __repr__(self) -> str:
        return _brief(self, "verdict", "cases", "seed", "input", "expected", "got", *["stderr"] * bool(self.stderr))
