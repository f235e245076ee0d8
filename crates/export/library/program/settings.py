"""Constants that a setting or a case replaces."""

from typing import Any


def replaced(own: Any, value: Any) -> Any:
    """A constant's new value, as the kind of collection that it was."""
    if isinstance(own, list):
        return list(value)
    if isinstance(own, set):
        return set(value)
    if isinstance(own, frozenset) and isinstance(value, tuple):
        return frozenset(value)
    return {} if isinstance(own, dict) and isinstance(value, frozenset) and not value else value
