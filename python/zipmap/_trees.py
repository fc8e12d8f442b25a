"""Values nested in tuples, lists and dicts."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any


def _rebuild(kind: type, items: Iterable[Any]) -> Any:
    return kind(*items) if hasattr(kind, "_fields") else kind(items)


def _is_sequence(value: object) -> bool:
    kind = type(value)
    return kind in (tuple, list) or (issubclass(kind, tuple) and hasattr(kind, "_fields"))


def map_leaves(function: Callable[[Any], Any], tree: Any) -> Any:
    if type(tree) is dict:
        return {key: map_leaves(function, value) for key, value in tree.items()}
    if _is_sequence(tree):
        return _rebuild(type(tree), (map_leaves(function, item) for item in tree))
    return function(tree)


def leaves(tree: Any) -> list[Any]:
    found: list[Any] = []
    map_leaves(found.append, tree)
    return found


class Hole:
    """In a tree, the place of a leaf that was taken out."""


def fill(tree: Any, values: Iterable[Any]) -> Any:
    """A tree with these values in its holes, in order."""
    rest: Iterator[Any] = iter(values)
    return map_leaves(lambda leaf: next(rest) if leaf is Hole else leaf, tree)


def key_of(tree: Any) -> Any:
    """A hashable value that tells trees apart, even 1 from True."""
    if type(tree) is dict:
        return dict, tuple((key_of(key), key_of(value)) for key, value in tree.items())
    if _is_sequence(tree):
        return type(tree), tuple(map(key_of, tree))
    return type(tree), tree
