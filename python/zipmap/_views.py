"""NumPy's functions that lay elements out anew: views and joins."""

import itertools
import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ._elementwise import call_ufunc, full_like
from ._graph import (
    Node,
    Shift,
    TraceError,
    apply,
    as_node,
    broadcast,
    cast,
    check_length,
    except_along,
)
from ._registry import axes_of, axis_of, integers, traces


def _hollow(x: Node) -> Any:
    """An array of this shape with no memory, on which NumPy checks arguments and finds shapes."""
    return np.empty(check_length(x).shape, np.dtype([]))


@traces(np.shape)
def _shape(a: Node) -> tuple[int, ...]:
    return check_length(a).shape


@traces(np.ndim)
def _ndim(a: Node) -> int:
    return a.ndim


@traces(np.size)
def _size(a: Node, axis: Any = None) -> int:
    return math.prod(_shape(a)[k] for k in axes_of(a, axis))


def _with_lengths(name: str, x: Node, shape: Sequence[int], follows: Sequence[int | None]) -> Node:
    """The text names a length that stays by `x.shape`, so that it suits a chunk of x too."""
    lengths = [
        f"{{0}}.shape[{follows.index(k)}]" if k in follows else n for k, n in enumerate(shape)
    ]
    template = f"{name}({{0}}, ({''.join(f'{length}, ' for length in lengths)}))"
    return apply(f"np.{name}", template, [x], [tuple(follows)])


@traces(np.reshape, view=True)
def reshape(a: Node, shape: Any = None, *, newshape: Any = None) -> Node:
    new = _hollow(a).reshape(integers(newshape if shape is None else shape)).shape
    # An axis stays if it has the same length, and as many elements before it.
    places = {(math.prod(new[:k]), n): k for k, n in enumerate(new) if n > 1 and 0 not in new}
    follows = [places.get((math.prod(a.shape[:k]), n)) for k, n in enumerate(a.shape)]
    return a if new == a.shape else _with_lengths("reshape", a, new, follows)


@traces(np.ravel, view=True)
def ravel(a: Node) -> Node:
    return reshape(a, -1)


@traces(np.squeeze, view=True)
def _squeeze(a: Node, axis: Any = None) -> Node:
    return reshape(a, _hollow(a).squeeze(axis).shape)


@traces(np.expand_dims, view=True)
def expand_dims(a: Node, axis: Any) -> Node:
    return reshape(a, np.expand_dims(_hollow(a), axis).shape)


@traces(np.broadcast_to, view=True)
def broadcast_to(array: Node, shape: Any) -> Node:
    new = np.broadcast_to(_hollow(array), integers(shape)).shape
    return _with_lengths("broadcast_to", array, new, broadcast(array.shape, new))


@traces(np.transpose, view=True)
def _transpose(a: Node, axes: Any = None) -> Node:
    _hollow(a).transpose(axes)
    order = axes_of(a, axes)[:: -1 if axes is None else 1]
    follows = tuple(order.index(axis) for axis in range(a.ndim))
    return apply("np.transpose", f"transpose({{0}}, {order})", [a], [follows]) if order else a


@traces(np.swapaxes, view=True)
def _swapaxes(a: Node, axis1: int, axis2: int) -> Node:
    return _transpose(a, np.empty(range(a.ndim)).swapaxes(axis1, axis2).shape)


@traces(np.moveaxis, view=True)
def _moveaxis(a: Node, source: Any, destination: Any) -> Node:
    return _transpose(a, np.moveaxis(np.empty(range(a.ndim)), source, destination).shape)


def slice_along(x: Node, axis: int, part: slice) -> Node:
    length = check_length(x).shape[axis]
    kept = range(length)[part]
    if kept == range(length):
        return x
    bounds = f"{kept.start}:{kept.stop if kept.stop >= 0 else ''}:{kept.step}" if kept else ":0"
    margin = max(min(cut, length - cut) for cut in (kept.start, kept.stop))
    return apply(
        "a slice",
        f"{{0}}[{':, ' * axis}{bounds}]",
        [x],
        [except_along(x, [axis])],
        shifts={axis: Shift((kept.start,), margin)} if kept.step == 1 else {},
    )


@traces(np.flip, view=True)
def _flip(m: Node, axis: Any = None) -> Node:
    for each in axes_of(m, axis):
        m = slice_along(m, each, slice(None, None, -1))
    return m


@traces(np.split, view=True)
def _split(ary: Node, indices_or_sections: Any, axis: int = 0) -> list[Node]:
    axis = axis_of(ary.ndim, axis)
    pieces = np.split(_hollow(ary), indices_or_sections, axis)
    if np.ndim(indices_or_sections):
        cuts = [0, *integers(indices_or_sections), None]
    else:
        cuts = [0, *itertools.accumulate(piece.shape[axis] for piece in pieces)]
    return [slice_along(ary, axis, slice(*bounds)) for bounds in itertools.pairwise(cuts)]


@traces(sliding_window_view, view=True)
def _windows(x: Node, window_shape: Any, axis: Any = None) -> Node:
    widths, axes = integers(window_shape), axes_of(x, axis)
    sliding_window_view(_hollow(x), widths, axes)
    margins = {k: sum(n - 1 for n, a in zip(widths, axes, strict=True) if a == k) for k in axes}
    return apply(
        "sliding_window_view",
        f"sliding_window_view({{0}}, {widths}, axis={axes})",
        [x],
        [except_along(x, axes)],
        shifts={k: Shift((0,), margin) for k, margin in margins.items()},
    )


def _joined(arrays: Any, dtype: Any) -> tuple[list[Node], str]:
    nodes = [as_node(array) for array in arrays]
    common = np.result_type(*(node.dtype for node in nodes)) if dtype is None else np.dtype(dtype)
    return [cast(node, common) for node in nodes], "".join(f"{{{k}}}, " for k in range(len(nodes)))


@traces(np.concatenate)
def concatenate(arrays: Any, axis: Any = 0, *, dtype: Any = None) -> Node:
    nodes, items = _joined(arrays, dtype)
    if axis is None:
        nodes, axis = [ravel(node) for node in nodes], 0
    axis = axis_of(nodes[0].ndim, axis)
    np.concatenate([_hollow(node) for node in nodes], axis)
    starts = itertools.accumulate((node.shape[axis] for node in nodes), initial=0)
    return apply(
        "np.concatenate",
        f"concatenate(({items}), axis={axis})",
        nodes,
        [except_along(node, [axis]) for node in nodes],
        shifts={axis: Shift(tuple(-start for start in starts), 0)},
    )


@traces(np.stack)
def _stack(arrays: Any, axis: int = 0, *, dtype: Any = None) -> Node:
    nodes, items = _joined(arrays, dtype)
    axis = axis_of(nodes[0].ndim + 1, axis)
    follows = [tuple(k + (k >= axis) for k in range(node.ndim)) for node in nodes]
    return apply("np.stack", f"stack(({items}), axis={axis})", nodes, follows)


@traces(np.hstack)
def _hstack(tup: Any) -> Node:
    nodes = [reshape(node, node.shape or 1) for node in map(as_node, tup)]
    return concatenate(nodes, 1 if nodes[0].ndim > 1 else 0)


@traces(np.vstack)
def _vstack(tup: Any) -> Node:
    return concatenate([reshape(x, np.atleast_2d(_hollow(x)).shape) for x in map(as_node, tup)])


@traces(np.roll)
def _roll(a: Node, shift: Any, axis: Any = None) -> Node:
    if axis is None:
        return reshape(_roll(ravel(a), shift, 0), a.shape)
    for count, each in np.broadcast(integers(shift), axes_of(a, axis)):
        a = apply(
            "np.roll",
            f"roll({{0}}, {count}, axis={each})",
            [a],
            [except_along(a, [each])],
            shifts={int(each): Shift((0,), abs(int(count)), wraps=True)},
        )
    return a


@traces(np.diff)
def _diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Node:
    x = as_node(a)
    axis = axis_of(x.ndim, axis)
    if operator.index(n) < 0:
        raise ValueError(f"np.diff: the order must not be negative, but is {n}")
    parts = [as_node(part) for part in (prepend, x, append) if part is not None]
    if n and len(parts) > 1:
        edge = slice_along(x, axis, slice(1))
        x = concatenate([p if p.ndim else full_like(edge, p, p.dtype) for p in parts], axis)
    for _ in range(n):
        later, earlier = (slice_along(x, axis, part) for part in (slice(1, None), slice(-1)))
        x = call_ufunc(np.not_equal if x.dtype == bool else np.subtract, later, earlier)
    return x


@traces(np.pad)
def _pad(array: Node, pad_width: Any, mode: str = "constant", *, constant_values: Any = 0) -> Node:
    if mode not in ("constant", "edge", "reflect", "wrap"):
        raise TraceError(f"cannot trace np.pad with mode={mode!r}")
    widths = [integers(pair) for pair in np.broadcast_to(pad_width, (array.ndim, 2))]
    operands, fills = [array], ""
    if mode == "constant" and isinstance(constant_values, Node) and not constant_values.shape:
        operands, fills = [array, cast(constant_values, array.dtype)], ", constant_values={1}"
    elif mode == "constant":
        pairs = np.broadcast_to(constant_values, (array.ndim, 2))
        operands += [cast(as_node(fill), array.dtype) for fill in pairs.flat]
        items = "".join(f"({{{2 * k + 1}}}, {{{2 * k + 2}}}), " for k in range(array.ndim))
        fills = f", constant_values=({items})"
    shifts = {k: Shift((-w[0],), max(w), mode == "wrap") for k, w in enumerate(widths) if any(w)}
    template = f"pad({{0}}, {tuple(widths)}, mode='{mode}'{fills})"
    follows = [except_along(array, shifts), *[()] * (len(operands) - 1)]
    return apply("np.pad", template, operands, follows, shifts=shifts) if shifts else array
