"""A table as NumPy arrays. Importing this module is what imports NumPy."""

from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _native
from ._errors import public

Numbers: TypeAlias = NDArray[np.int64]

# What a row's value is, as in crates/python/src/columns.rs. The last three kinds have none.
_GRUNDY, _SCORE, _FIRST, _SECOND, _DRAW = range(5)


@public
class Table:
    """The answers over a range of positions, as read-only arrays.

    For numbers, entry `i` is about `from_ + i`. For pairs the arrays have two dimensions, and entry `[i, j]` is
    about `from_` plus `(i, j)`. In a notebook it shows as a plot.
    """

    def __init__(self, name: str, first: tuple[int, ...], shape: tuple[int, ...], values: Any, kinds: bytes) -> None:
        """Use `Game.table`."""
        self._name, self._first, self._listed_kinds = name, first, kinds
        self._values: Numbers = _sealed(np.asarray(values).reshape(shape))

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._name, self._first, self.shape, self._values, self._listed_kinds)

    @property
    def shape(self) -> tuple[int, ...]:
        return self._values.shape

    def __len__(self) -> int:
        return len(self._values)

    @cached_property
    def at(self) -> Numbers:
        """The positions. For pairs, `at[i, j]` holds the two numbers."""
        axes = [first + np.arange(length, dtype=np.int64) for first, length in zip(self._first, self.shape)]
        return _sealed(axes[0] if len(axes) == 1 else np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1))

    @cached_property
    def grundy(self) -> Numbers | None:
        """The Grundy values: `None` if no position has one, and a masked array if only some have."""
        return self._column(_GRUNDY) if self._listed_kinds else self._values

    @cached_property
    def score(self) -> Numbers | None:
        """The mover's points minus the other's, or `None` unless it is a scoring game."""
        return self._column(_SCORE) if self._listed_kinds else None

    @cached_property
    def winner(self) -> NDArray[np.str_]:
        """`"first"`, `"second"` or `"draw"`. It takes 24 bytes a position, where `second_wins` takes one."""
        return _sealed(np.array(["first", "second", "draw"])[self._outcomes() - _FIRST])

    @cached_property
    def second_wins(self) -> NDArray[np.bool_]:
        """Whether the player to move loses: `table.at[table.second_wins]` lists the losing positions."""
        return _sealed(self._outcomes() == _SECOND if self._listed_kinds else self._values == 0)

    def _kinds(self) -> NDArray[np.uint8]:
        listed = np.frombuffer(self._listed_kinds, np.uint8)
        return np.pad(listed, (0, self._values.size - len(listed))).reshape(self.shape)

    def _column(self, kind: int) -> Numbers | None:
        missing = self._kinds() != kind
        if missing.all():
            return None
        return np.ma.MaskedArray(self._values, missing) if missing.any() else self._values

    def _outcomes(self) -> NDArray[np.uint8]:
        kinds, values = self._kinds(), self._values
        is_score = kinds == _SCORE
        kinds[kinds < _FIRST] = _SECOND
        kinds[is_score & (values == 0)] = _DRAW
        kinds[values > 0] = _FIRST
        return kinds

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return NotImplemented
        same_rows = self._listed_kinds == other._listed_kinds and np.array_equal(self._values, other._values)
        return self._first == other._first and same_rows

    def plot(self, file: arguments.Path) -> None:
        """Saves the picture that a notebook shows, as the file's ending says: `.svg` or `.png`."""
        name, png = arguments.picture_file(file)
        _native.write_whole(name, self._picture(png))

    def _repr_svg_(self) -> str:
        return self._picture(png=False).decode()

    def _picture(self, png: bool) -> bytes:
        first, last = (arguments.end("an end", end) for end in self._ends())
        values = self._values.astype(np.int64, copy=False).tobytes()
        return _native.plot(self._name, (first, last), values, self._listed_kinds, png)

    def _ends(self) -> list[int | tuple[int, ...]]:
        last = tuple(first + length - 1 for first, length in zip(self._first, self.shape))
        return [end[0] if len(end) == 1 else end for end in (self._first, last)]

    def __repr__(self) -> str:
        ends = self._ends()
        name = "grundy" if self.grundy is not None else "score" if self.score is not None else "winner"
        with np.printoptions(threshold=150, edgeitems=6, linewidth=100):
            return f"<Table of {self._name} from {ends[0]} to {ends[1]}, {name}:\n{getattr(self, name)}>"


def _sealed(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
