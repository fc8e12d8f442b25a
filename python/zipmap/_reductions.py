"""NumPy's reductions, scans and sums by group."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ._elementwise import call_ufunc, where
from ._graph import DType, Node, Reduction, TraceError, apply, as_node, cast, except_along, in_order
from ._registry import axes_of, axis_of, traces
from ._views import broadcast_to, expand_dims, ravel

# For a ufunc, the names of its methods `reduce`, `accumulate` and `at` in a text.
_METHODS: dict[Any, tuple[str, str | None, str | None]] = {
    np.add: ("sum", "cumsum", "segment_sum"),
    np.multiply: ("prod", "cumprod", None),
    np.minimum: ("min", "cummin", "segment_min"),
    np.maximum: ("max", "cummax", "segment_max"),
    np.logical_or: ("any", None, None),
    np.logical_and: ("all", None, None),
}


def reduce(x: Node, how: Reduction, dtype: DType | None = None) -> Node:
    kept = [axis for axis in range(x.ndim) if how.keepdims or axis not in how.axes]
    follows = tuple(None if axis in how.axes else kept.index(axis) for axis in range(x.ndim))
    ddof = f", ddof={how.ddof}" if how.ddof else ""
    template = f"{how.name}({{0}}, axis={how.axes}, keepdims={how.keepdims}{ddof})"
    return apply(f"np.{how.name}", template, [x], [follows], dtype, reduction=how)


def _reduce(name: str, a: Node, axis: Any, keepdims: Any, dtype: Any = None, ddof: Any = 0) -> Node:
    options = {} if dtype is None else {"dtype": dtype}
    result = np.asarray(getattr(np, name)(np.ones((1, 1), a.dtype), axis=0, **options)).dtype
    x = a if dtype is None or a.dtype.kind == "c" != result.kind else cast(a, result)
    axes = axes_of(x, axis)
    if not axes:  # the library has no way to say "over no axes"
        x, axes, keepdims = expand_dims(x, 0), (0,), False
    ddof = int(ddof) if ddof == int(ddof) else float(ddof)
    return reduce(x, Reduction(name, tuple(sorted(axes)), bool(keepdims), ddof), result)


def _plain(name: str, a: Node, axis: Any = None, *, keepdims: bool = False) -> Node:
    return _reduce(name, a, axis, keepdims)


def _typed(
    name: str, a: Node, axis: Any = None, dtype: Any = None, *, keepdims: bool = False
) -> Node:
    return _reduce(name, a, axis, keepdims, dtype)


def _spread(
    name: str,
    a: Node,
    axis: Any = None,
    dtype: Any = None,
    *,
    ddof: float = 0,
    keepdims: bool = False,
) -> Node:
    return _reduce(name, a, axis, keepdims, dtype, ddof)


def _scan(name: str, a: Node, axis: Any = None, dtype: Any = None) -> Node:
    x, axis = (ravel(a), 0) if axis is None else (a, axis_of(a.ndim, axis))
    result = None if dtype is None else np.dtype(dtype)
    x = x if result is None else cast(x, result)
    return apply(
        f"np.{name}", f"{name}({{0}}, axis={axis})", [x], [except_along(x, [axis])], result
    )


def _register() -> None:
    handlers: list[tuple[Callable[..., Node], str]] = [
        (_plain, "min max any all argmin argmax nanmin nanmax count_nonzero"),
        (_typed, "sum prod mean nansum nanmean"),
        (_spread, "var std nanvar nanstd"),
        (_scan, "cumsum cumprod"),
    ]
    for handler, names in handlers:
        for name in names.split():
            traces(getattr(np, name))(functools.partial(handler, name))
    traces(np.amin)(functools.partial(_plain, "min"))
    traces(np.amax)(functools.partial(_plain, "max"))


_register()


@traces(np.linalg.norm)
def _norm(x: Node, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    if ord is not None and (ord != 2 or len(axes_of(x, axis)) != 1):
        raise TraceError(f"cannot trace np.linalg.norm with ord={ord!r}")
    size = call_ufunc(np.abs, x if x.dtype.kind in "fc" else cast(x, np.dtype(float)))
    return call_ufunc(np.sqrt, _reduce("sum", call_ufunc(np.square, size), axis, keepdims))


@traces(np.bincount)
def _bincount(x: Any, /, weights: Any = None, minlength: int = 0) -> Node:
    if not minlength:
        raise TraceError("cannot trace np.bincount without minlength, which fixes its length")
    operands = [as_node(x)]
    if weights is not None:
        operands.append(cast(as_node(weights), np.dtype(float)))
    template = f"bincount({{0}}{', {1}' * (weights is not None)}, length={int(minlength)})"
    how = Reduction("bincount", (0,), keepdims=False)
    return apply("np.bincount", template, operands, [(None,)] * len(operands), reduction=how)


def stray_ids(outputs: Sequence[Node]) -> Node | None:
    """Whether some np.bincount meets an id for which NumPy would fail, or give a longer result."""
    found = []
    for node in in_order(outputs):
        if node.reduction and node.reduction.name == "bincount":
            unsigned = cast(node.operands[0], np.dtype(np.uint64))  # a negative id becomes huge
            is_stray = call_ufunc(np.greater_equal, unsigned, node.shape[0])
            found.append(_reduce("any", is_stray, None, False))
    return functools.reduce(functools.partial(call_ufunc, np.logical_or), found) if found else None


def unless_stray(result: Any, has_stray_ids: Any) -> Any:
    if has_stray_ids:
        raise ValueError("np.bincount: in a kernel, each id must be from 0 to minlength - 1")
    return result


def _name_of(ufunc: np.ufunc, method: str) -> str:
    names = dict(zip(("reduce", "accumulate", "at"), _METHODS.get(ufunc, ()), strict=False))
    if name := names.get(method):
        return name
    raise TraceError(f"cannot trace np.{ufunc.__name__}.{method}")


def ufunc_reduce(
    ufunc: np.ufunc, a: Node, axis: Any = 0, dtype: Any = None, *, keepdims: bool = False
) -> Node:
    return _reduce(_name_of(ufunc, "reduce"), a, axis, keepdims, dtype)


def ufunc_accumulate(ufunc: np.ufunc, a: Node, axis: int = 0, dtype: Any = None) -> Node:
    scan = _scan(_name_of(ufunc, "accumulate"), a, axis, dtype)
    return dataclasses.replace(scan, name=f"np.{ufunc.__name__}.accumulate")


def ufunc_at(ufunc: np.ufunc, a: Node, indices: Any, b: Any) -> Any:
    """What `a` becomes after `ufunc.at(a, indices, b)`."""
    name, title = _name_of(ufunc, "at"), f"np.{ufunc.__name__}.at"
    ids = None if isinstance(indices, tuple | slice) else as_node(indices)
    if ids is None or ids.ndim != 1 or ids.dtype.kind not in "iu":
        raise TraceError(f"cannot trace {title} unless its indices are one vector of integers")
    rows = broadcast_to(cast(as_node(b), a.dtype), ids.shape + a.shape[1:])
    ids = cast(ids, np.dtype(np.intp))
    ids = where(call_ufunc(np.less, ids, 0), call_ufunc(np.add, ids, a.shape[0]), ids)
    template = f"{name}({{0}}, {{1}}, {a.shape[0]})"
    follows = [except_along(rows, [0]), (None,)]
    return call_ufunc(ufunc, a, apply(title, template, [rows, ids], follows, a.dtype))
