"""NumPy's functions that are short formulas in the others. These work on tracers, not on nodes."""

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ._graph import TraceError, as_node
from ._registry import Handler, axis_of, integers, traces
from ._tracer import Tracer, unwrap, wrap


def _formula(*functions: Callable[..., Any], view: bool = False) -> Callable[[Handler], Handler]:
    def register(formula: Handler) -> Handler:
        @traces(*functions, view=view)
        @functools.wraps(formula)
        def handler(*args: Any, **kwargs: Any) -> Any:
            return unwrap(formula(*wrap(args), **wrap(kwargs)))

        return formula

    return register


def _array(value: Any) -> Any:
    """Like np.asarray: a number of Python's gets a dtype, and what follows is traced."""
    node = as_node(unwrap(value))
    return Tracer(node).astype(node.dtype)


def _in_one_dtype(*values: Any) -> list[Any]:
    arrays = [_array(value) for value in values]
    return [x.astype(np.result_type(*(each.dtype for each in arrays))) for x in arrays]


@_formula(np.dot)
def _dot(a: Any, b: Any) -> Any:
    a, b = _in_one_dtype(a, b)
    if a.ndim == 0 or b.ndim == 0:
        return a * b
    if b.ndim > 1:
        raise TraceError("cannot trace np.dot as a matrix product, which zipmap lacks")
    if a.shape[-1] != len(b):
        raise ValueError(f"np.dot: the shapes {a.shape} and {b.shape} do not agree")
    return (a * b).sum(-1, a.dtype)


@_formula(np.outer)
def _outer(a: Any, b: Any) -> Any:
    return _array(a).ravel()[:, None] * _array(b).ravel()


@_formula(np.cross)
def _cross(a: Any, b: Any) -> Any:
    a, b = _in_one_dtype(a, b)
    if a.shape[-1:] != (3,) or b.shape[-1:] != (3,):
        raise TraceError("cannot trace np.cross unless both last axes have the length 3")
    pairs = (1, 2), (2, 0), (0, 1)
    return np.stack([a[..., i] * b[..., j] - a[..., j] * b[..., i] for i, j in pairs], -1)


@_formula(np.average)
def _average(a: Any, axis: Any = None, weights: Any = None, *, keepdims: bool = False) -> Any:
    a = _array(a)
    if weights is None:
        return a.mean(axis, keepdims=keepdims)
    weights = _array(weights)
    dtype = np.result_type(a.dtype, weights.dtype, a.dtype if a.dtype.kind in "fc" else float)
    if weights.shape != a.shape:
        if axis is None or np.ndim(axis) or weights.shape != (a.shape[axis],):
            raise TraceError("cannot trace np.average unless the weights fit the array or one axis")
        weights = weights[(..., *[None] * (a.ndim - 1 - axis_of(a.ndim, axis)))]
    weights = np.broadcast_to(weights.astype(dtype), a.shape)
    total = (a.astype(dtype) * weights).sum(axis, keepdims=keepdims)
    return total / weights.sum(axis, keepdims=keepdims)


@_formula(np.ptp)
def _ptp(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return a.max(axis, keepdims=keepdims) - a.min(axis, keepdims=keepdims)


@_formula(np.isclose)
def _isclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> Any:
    b = (b if isinstance(b, int | float | complex) else _array(b)) * 1.0
    close = (abs(a - b) <= atol + rtol * abs(b)) & np.isfinite(b) | (a == b)
    return close | (np.isnan(a) & np.isnan(b)) if equal_nan else close


@_formula(np.polyval)
def _polyval(p: Any, x: Any) -> Any:
    x = _array(x)
    y = np.zeros_like(x)
    for coefficient in p if isinstance(p, Tracer) else np.asarray(p):
        y = y * x + coefficient
    return y


def _triangle(keeps: np.ufunc, m: Any, k: int = 0) -> Any:
    rows, columns = (_array(np.arange(length)) for length in (m.shape * 2)[-2:])
    return np.where(keeps(columns, rows[:, None] + operator.index(k)), m, m.dtype.type(0))


_formula(np.tril)(lambda m, k=0: _triangle(np.less_equal, m, k))
_formula(np.triu)(lambda m, k=0: _triangle(np.greater_equal, m, k))
_formula(np.fliplr, view=True)(lambda m: np.flip(m, 1))
_formula(np.flipud, view=True)(lambda m: np.flip(m, 0))


@_formula(np.repeat)
def _repeat(a: Any, repeats: Any, axis: Any = None) -> Any:
    if np.ndim(repeats):
        raise TraceError("cannot trace np.repeat with a count for each element")
    a, k = (a.ravel(), 0) if axis is None else (a, axis_of(a.ndim, axis))
    before, length, after, count = a.shape[:k], a.shape[k], a.shape[k + 1 :], repeats.__index__()
    copies = np.broadcast_to(np.expand_dims(a, k + 1), (*before, length, count, *after))
    return copies.reshape(*before, length * count, *after)


@_formula(np.tile)
def _tile(A: Any, reps: Any) -> Any:
    counts = integers(reps)
    x = A[(*[None] * (len(counts) - A.ndim), ...)]
    for k, count in enumerate(counts, x.ndim - len(counts)):
        before, length, after = x.shape[:k], x.shape[k], x.shape[k + 1 :]
        if count != 1:
            copies = np.broadcast_to(np.expand_dims(x, k), (*before, count, length, *after))
            x = copies.reshape(*before, count * length, *after)
    return x


@_formula(np.append)
def _append(arr: Any, values: Any, axis: Any = None) -> Any:
    return np.concatenate([_array(arr), _array(values)], axis)


@_formula(np.column_stack)
def _column_stack(tup: Any) -> Any:
    return np.concatenate([x if x.ndim > 1 else x.reshape(-1, 1) for x in map(_array, tup)], 1)
