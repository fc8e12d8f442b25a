"""The table of NumPy's functions that can be traced."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ._graph import Node

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Rule(NamedTuple):
    handler: Callable[..., Any]  # takes NumPy's arguments, with a node for each traced array
    is_view: bool  # NumPy's result may share memory with the first argument


RULES: dict[Callable[..., Any], Rule] = {}


def traces(*functions: Callable[..., Any], view: bool = False) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        RULES.update(dict.fromkeys(functions, Rule(handler, view)))
        return handler

    return register


def integers(one_or_more: Any) -> tuple[int, ...]:
    several = isinstance(one_or_more, tuple | list | range) or getattr(one_or_more, "ndim", 0) > 0
    return tuple(map(operator.index, one_or_more if several else [one_or_more]))


def axis_of(ndim: int, axis: Any) -> int:
    position = operator.index(axis)
    np.empty((0,) * ndim).swapaxes(position, position)  # raises NumPy's AxisError
    return position % ndim


def axes_of(x: Node, axis: Any) -> tuple[int, ...]:
    if axis is None:
        return tuple(range(x.ndim))
    return tuple(axis_of(x.ndim, each) for each in integers(axis))
