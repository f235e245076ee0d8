"""The rule of compatibility: added keys pass, and anything else fails."""

import json


def parse(text):
    """Reads JSON with every digit of its whole numbers. A repeated key is an error, since readers differ on it."""

    def without_repeats(pairs):
        keys = dict(pairs)
        if len(keys) < len(pairs):
            raise AssertionError(f"a key is repeated in {text}")
        return keys

    return json.loads(text, object_pairs_hook=without_repeats)


def breaks(released, now, path="$"):
    """A line for each place where `now` breaks what was `released`."""
    # `==` alone would take True for 1, and 1.0 for 1.
    if type(released) is not type(now):
        return [f"{path} changed its type: {released!r} became {now!r}"]
    if isinstance(released, dict):
        found = [f"{path} lost the key {key!r}" for key in released if key not in now]
        kept = (key for key in released if key in now)
        return found + [line for key in kept for line in breaks(released[key], now[key], f"{path}.{key}")]
    if isinstance(released, list):
        found = [f"{path} had {len(released)} items, and has {len(now)}"] if len(released) != len(now) else []
        pairs = enumerate(zip(released, now))
        return found + [line for index, pair in pairs for line in breaks(*pair, f"{path}[{index}]")]
    return [] if released == now else [f"{path} changed: {released!r} became {now!r}"]


def assert_kept(released, now):
    found = breaks(released, now)
    assert not found, "\n".join(found[:20])
