import doctest
import pickle
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import grundy
from grundy import Value

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_position_has_a_value():
    domineering = grundy.load(EXAMPLES / "domineering.py")
    value = domineering.value(["...", "..."])
    assert (str(value), value.outcome, value.left_stop, value.right_stop) == ("{2|-1/2}", "N", 2, Fraction(-1, 2))
    assert (value.mean, value.temperature) == (Fraction(3, 4), Fraction(5, 4))
    assert (value.left_options, value.right_options) == ([2], [Fraction(-1, 2)])
    assert value.thermograph.left == ((0, 2), (Fraction(5, 4), Fraction(3, 4)))
    assert domineering.value(["...", "..."], ["...", "..."]) == 2 * value == Fraction(3, 2)
    assert "dominated" in domineering.explain_value(["...", "..."])
    assert grundy.load("nim").value(5, 6) == Value("*3")


def test_values_mix_with_numbers_in_a_partial_order():
    up, star = Value("^"), Value("*")
    assert 0 < up < Fraction(1, 1024) and up >= up and 2 * up > star
    assert up.confused_with(star) and not (up < star or up <= star or up > star or up >= star or up == star)
    assert str(1 - up + star) == "1v*" and sum([up, -up, star, star]) == 0
    assert len({Value(1), 1, Value("1/2 + 1/2"), Value("1*")}) == 2
    assert Value(1) != Fraction(1, 3) and Value(1) != "1" and not Value("{*|*}")
    assert eval(repr(up + star)) == pickle.loads(pickle.dumps(up + star)) == Value("{0, *|0}")


def test_the_thermograph_is_a_picture(tmp_path):
    value = Value("{3|2||-1}")
    value.plot(tmp_path / "value.png")
    assert (tmp_path / "value.png").read_bytes().startswith(b"\x89PNG")
    assert "{{3|2}|-1}" in "".join(ElementTree.fromstring(value._repr_svg_()).itertext())


@pytest.mark.parametrize(
    ("work", "words"),
    [
        (lambda: Value("{1|"), "never closed"),
        (lambda: Value(Fraction(1, 3)), "power of 2"),
        (lambda: Value(0.5), "an expression"),
        (lambda: Value(10**5000), "an expression"),
        (lambda: grundy.load("nim", misere=True).value(1), "misère"),
    ],
)
def test_what_is_no_value_is_refused(work, words):
    with pytest.raises(grundy.InputError, match=words):
        work()


def test_the_manual(monkeypatch):
    monkeypatch.chdir(EXAMPLES.parent)
    manual = doctest.testfile("docs/values.md", module_relative=False, encoding="utf-8")
    assert manual.attempted and not manual.failed
