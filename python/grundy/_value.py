"""The values of short games, with the operators of "Winning Ways"."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from numbers import Integral, Rational
from typing import Any, Literal, TypeVar

from . import _arguments as arguments
from ._errors import LimitError, public
from ._interrupts import run_in_place
from ._native import Form, write_whole

T = TypeVar("T")

LONGEST_TEXT = 16 << 20
LONGEST_REPR = 2000


def _run(call: Callable[..., T], *asked: object) -> T:
    return run_in_place(partial(call, *asked), arguments.budget())


@public
@dataclass(frozen=True)
class Thermograph:
    """The stops at each tax. A wall is its corners as a tax and a stop, from tax 0 to where the walls meet."""

    mean: Fraction
    temperature: Fraction
    left: tuple[tuple[Fraction, Fraction], ...]
    right: tuple[tuple[Fraction, Fraction], ...]


@public
class Value:
    """A short game in canonical form: `Value("{2|-1/2} + ^*")`, `Value(3)`, or from `Game.value`.

    Values add, subtract, and multiply by ints, and they mix with ints and fractions. The order is partial: where
    `a.confused_with(b)`, every comparison but `!=` is false. A notebook shows the thermograph.
    """

    __slots__ = ("_form",)
    _form: Form

    def __init__(self, value: Value | str | int | Fraction = 0) -> None:
        if isinstance(value, Value):
            self._form = value._form
        elif isinstance(value, str):
            self._form = _run(Form, arguments.text("the expression", value))
        elif isinstance(value, Rational) and max(abs(int(value.numerator)), int(value.denominator)) < 2**127:
            self._form = _run(Form, f"{int(value.numerator)}/{int(value.denominator)}")
        else:
            raise arguments.expected("a value", "an expression, or an int or a Fraction below 2**63", value)

    @staticmethod
    def _of(form: Form) -> Value:
        value = object.__new__(Value)
        value._form = form
        return value

    @property
    def outcome(self) -> Literal["L", "R", "N", "P"]:
        """Who wins: Left or Right whoever starts, or else the next or the previous player."""
        return self._form.outcome()

    @property
    def left_stop(self) -> Fraction:
        return Fraction(self._form.stops()[0])

    @property
    def right_stop(self) -> Fraction:
        return Fraction(self._form.stops()[1])

    @property
    def mean(self) -> Fraction:
        return self.thermograph.mean

    @property
    def temperature(self) -> Fraction:
        return self.thermograph.temperature

    @property
    def thermograph(self) -> Thermograph:
        fields = json.loads(_run(self._form.thermograph))
        left, right = (tuple((Fraction(a), Fraction(b)) for a, b in fields[wall]) for wall in ("left", "right"))
        return Thermograph(Fraction(fields["mean"]), Fraction(fields["temperature"]), left, right)

    @property
    def left_options(self) -> list[Value]:
        return [Value._of(form) for form in _run(self._form.options)[0]]

    @property
    def right_options(self) -> list[Value]:
        return [Value._of(form) for form in _run(self._form.options)[1]]

    def confused_with(self, other: Value | int | Fraction) -> bool:
        """Whether whoever starts wins the difference."""
        return _run(self._form.compare, Value(other)._form) is None

    def plot(self, file: arguments.Path) -> None:
        """Saves the thermograph, as the file's ending says: `.svg` or `.png`."""
        name, png = arguments.picture_file(file)
        write_whole(name, _run(self._form.picture, png))

    def _repr_svg_(self) -> str:
        return _run(self._form.picture, False).decode()

    def __add__(self, other: Value | int | Fraction) -> Value:
        return Value._of(_run(self._form.plus, Value(other)._form)) if _mixes(other) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Value | int | Fraction) -> Value:
        return self + -Value(other) if _mixes(other) else NotImplemented

    def __rsub__(self, other: int | Fraction) -> Value:
        return -self + other if _mixes(other) else NotImplemented

    def __mul__(self, count: int) -> Value:
        if not isinstance(count, Integral):
            return NotImplemented
        return Value._of(_run(self._form.times, arguments.whole("a multiple", count, -arguments.LARGEST)))

    __rmul__ = __mul__

    def __neg__(self) -> Value:
        return self * -1

    def __pos__(self) -> Value:
        return self

    def _is_ordered(self, other: Any, *signs: int) -> Any:
        return _run(self._form.compare, Value(other)._form) in signs if _mixes(other) else NotImplemented

    def __lt__(self, other: Value | int | Fraction) -> Any:
        return self._is_ordered(other, -1)

    def __le__(self, other: Value | int | Fraction) -> Any:
        return self._is_ordered(other, -1, 0)

    def __gt__(self, other: Value | int | Fraction) -> Any:
        return self._is_ordered(other, 1)

    def __ge__(self, other: Value | int | Fraction) -> Any:
        return self._is_ordered(other, 0, 1)

    def _number(self) -> Fraction | None:
        left, right = self._form.stops()
        return Fraction(left) if left == right == self._form.text(len(left) + 1) else None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._form == other._form
        return self._number() == other if _mixes(other) else NotImplemented

    def __hash__(self) -> int:
        number = self._number()
        return hash(self._form if number is None else number)

    def __bool__(self) -> bool:
        return self.outcome != "P"

    def __str__(self) -> str:
        return self._form.text(LONGEST_TEXT)

    def __repr__(self) -> str:
        return f"Value({self._form.text(LONGEST_REPR)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        if (text := str(self)).endswith("..."):
            raise LimitError("this value is too long to write out, so it cannot be pickled")
        return Value, (text,)


def _mixes(other: object) -> bool:
    return isinstance(other, Value | Rational)
