"""Subscripts, to read and to assign, and NumPy's functions that index by values."""

import operator
from typing import Any

import numpy as np

from ._elementwise import where
from ._graph import UNKNOWN, Node, TraceError, apply, as_node, broadcast, cast
from ._registry import axis_of, traces
from ._views import broadcast_to, concatenate, ravel, reshape, slice_along


def _items(x: Node, index: Any) -> list[Any]:
    """The parts of a subscript: None, `...`, slices, integers and nodes, with no axis left out."""
    items: list[Any] = []
    for item in index if isinstance(index, tuple) else (index,):
        if isinstance(item, bool | np.bool_):
            raise TraceError("cannot trace True or False as an index")
        if isinstance(item, list | tuple | range | np.ndarray):
            array = np.asarray(item, np.intp if np.size(item) == 0 else None)
            items += map(as_node, array.nonzero() if array.dtype == bool else [array])
        elif item is None or item is ... or isinstance(item, slice | Node):
            items.append(item)
        else:
            items.append(operator.index(item))
    if any(isinstance(item, Node) and item.dtype == bool for item in items):
        raise TraceError("cannot trace a mask beside other indices: use np.where")
    if ... not in items:
        items.append(...)
    spare = x.ndim - sum(item is not None and item is not ... for item in items)
    if spare < 0 or items.count(...) > 1:
        raise IndexError(f"too many indices for an array of {x.ndim} axes")
    at = items.index(...) + 1
    return items[:at] + [slice(None)] * spare + items[at:]


def _is_mask(index: Any) -> bool:
    return isinstance(index, Node) and index.dtype == bool


def _check_mask(x: Node, mask: Node) -> None:
    if not mask.shape or x.shape[: mask.ndim] != mask.shape:
        raise IndexError(f"a mask of shape {mask.shape} does not match the shape {x.shape}")


def is_basic(index: Any) -> bool:
    """Whether NumPy gives a view for this subscript."""
    items = index if isinstance(index, tuple) else (index,)
    return not any(isinstance(item, Node | list | tuple | range | np.ndarray) for item in items)


def _along_axes(items: list[Any]) -> list[Any]:
    return [item for item in items if item is not None and item is not ...]


def _check_position(position: int, axis: int, length: int) -> int:
    if not -length <= position < length:
        raise IndexError(f"index {position} is out of bounds for axis {axis} with size {length}")
    return position % length


def getitem(x: Node, index: Any) -> Node:
    if _is_mask(index):
        _check_mask(x, index)
        shape = (UNKNOWN, *x.shape[index.ndim :])
        follows = ((None,) * x.ndim, (None,) * index.ndim)
        return Node("x[mask]", x.dtype, shape, "{0}[{1}]", (x, index), follows)
    items = _items(x, index)
    for axis, item in enumerate(_along_axes(items)):
        if isinstance(item, slice):
            x = slice_along(x, axis, item)
        elif isinstance(item, int):
            _check_position(item, axis, x.shape[axis])
        elif item.is_captured:
            np.empty(x.shape[axis], np.dtype([]))[item.value]  # these values are known
    return _pick(x, items)


def _pick(x: Node, items: list[Any]) -> Node:
    """Applies all but the slices, which x has had."""
    tensors = [item for item in items if isinstance(item, Node)]
    picks = [k for k, item in enumerate(items) if isinstance(item, Node | int)]
    if not picks and None not in items:
        return x
    # The axes of the index tensors stand where those do if they are adjacent, and otherwise first.
    block = np.broadcast_shapes(*(tensor.shape for tensor in tensors))
    is_adjacent = not picks or picks[-1] - picks[0] == len(picks) - 1
    first = picks[0] if picks and is_adjacent else 0
    start = sum(item is not ... for item in items[:first])
    words: list[str] = []
    follows: list[int | None] = []
    axis = 0
    for k, item in enumerate(items):
        axis += len(block) if k == first else 0
        if isinstance(item, Node):
            words.append(f"{{{tensors.index(item) + 1}}}")
        else:
            words.append("..." if item is ... else ":" if isinstance(item, slice) else str(item))
        if item is not None and item is not ...:
            follows.append(axis if isinstance(item, slice) else None)
        axis += item is None or isinstance(item, slice)
    of_tensors = [
        tuple(k if k is None else start + k for k in broadcast(tensor.shape, block))
        for tensor in tensors
    ]
    template = f"{{0}}[{', '.join(words)}]"
    return apply("an index", template, [x, *tensors], [tuple(follows), *of_tensors])


def setitem(x: Node, index: Any, value: Any) -> Node:
    """What x becomes after `x[index] = value`."""
    new = cast(as_node(value), x.dtype)
    if _is_mask(index) and not new.shape:
        _check_mask(x, index)
        return where(reshape(index, index.shape + (1,) * (x.ndim - index.ndim)), new, x)
    if not is_basic(index):
        raise TraceError("cannot trace this assignment to an array's elements: use np.where")
    new = broadcast_to(new, getitem(x, index).shape)
    spans = [
        range(length)[item] if isinstance(item, slice) else range(item % length, item % length + 1)
        for item, length in zip(_along_axes(_items(x, index)), x.shape, strict=True)
    ]
    if any(span.step != 1 for span in spans):
        raise TraceError("cannot trace an assignment to a slice with a step: use np.stack")
    return _replace(x, spans, reshape(new, list(map(len, spans))), 0) if all(spans) else x


def _replace(x: Node, spans: list[range], new: Node, axis: int) -> Node:
    if axis == x.ndim:
        return new
    start, stop = spans[axis].start, spans[axis].stop
    cuts = (slice(start), slice(start, stop), slice(stop, None))
    before, middle, after = (slice_along(x, axis, cut) for cut in cuts)
    parts = [p for p in (before, _replace(middle, spans, new, axis + 1), after) if p.shape[axis]]
    return concatenate(parts, axis) if len(parts) > 1 else parts[0]


@traces(np.take)
def _take(a: Any, indices: Any, axis: Any = None, *, mode: str = "raise") -> Node:
    x, picks = as_node(a), as_node(np.intp(indices) if isinstance(indices, int) else indices)
    x, axis = (ravel(x), 0) if axis is None else (x, axis_of(x.ndim, axis))
    if mode not in ("raise", "clip", "wrap"):
        raise ValueError(f"np.take has no mode {mode!r}")
    template = f"take({{0}}, {{1}}, axis={axis}, mode='{'fill' if mode == 'raise' else mode}')"
    table = tuple(None if k == axis else k + (k > axis) * (picks.ndim - 1) for k in range(x.ndim))
    return apply("np.take", template, [x, picks], [table, tuple(range(axis, axis + picks.ndim))])


@traces(np.take_along_axis)
def _take_along_axis(arr: Any, indices: Any, axis: Any = -1) -> Node:
    x, picks = as_node(arr), as_node(indices)
    x, axis = (ravel(x), 0) if axis is None else (x, axis_of(x.ndim, axis))
    rows = tuple(1 if k == axis else length for k, length in enumerate(x.shape))
    shape = np.broadcast_shapes(rows, picks.shape)
    table = tuple(k if x.shape[k] == shape[k] and k != axis else None for k in range(x.ndim))
    template = f"take_along_axis({{0}}, {{1}}, axis={axis})"
    return apply("np.take_along_axis", template, [x, picks], [table, broadcast(picks.shape, shape)])
