import pytest

from compare import assert_kept, breaks, parse


@pytest.mark.parametrize(
    ("released", "now"),
    [
        ('{"a": 1, "b": [null]}', '{"b": [null], "a": 1}'),
        ('{"a": 1}', '{"a": 1, "b": 2}'),
        ('{"a": [{"b": 1}]}', '{"a": [{"b": 1, "c": 2}]}'),
        ("170141183460469231731687303715884105727", "170141183460469231731687303715884105727"),
    ],
)
def test_added_keys_pass(released, now):
    assert breaks(parse(released), parse(now)) == []


@pytest.mark.parametrize(
    ("released", "now"),
    [
        ('{"a": 1, "b": 2}', '{"a": 1}'),
        ('{"a": null}', "{}"),
        ('{"a": null}', '{"a": 0}'),
        ('{"exit": 2}', '{"exit": 3}'),
        ('"take 2"', '"take 2 "'),
        ("1", '"1"'),
        ("1", "true"),
        ("1", "1.0"),
        ("[]", "{}"),
        ("[1]", "[1, 2]"),
        ("[1, 2]", "[1]"),
        ("9007199254740993", "9007199254740992"),
        ("170141183460469231731687303715884105727", "170141183460469231731687303715884105726"),
    ],
)
def test_anything_else_fails(released, now):
    assert len(breaks(parse(released), parse(now))) == 1


def test_a_break_is_located():
    with pytest.raises(AssertionError, match=r"\$\.rows\[1\]\.grundy changed: 2 became 3"):
        assert_kept({"rows": [{}, {"grundy": 2}]}, {"rows": [{}, {"grundy": 3}]})


def test_a_repeated_key_is_refused():
    with pytest.raises(AssertionError, match="repeated"):
        parse('{"move": {"to": 1, "to": 1}}')
