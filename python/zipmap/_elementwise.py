"""NumPy's element-wise functions. NumPy itself picks each dtype, and the text casts to it."""

import operator
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._graph import DType, Node, TraceError, apply, as_node, cast, samples
from ._registry import traces

# The ufuncs that the library has under no name of NumPy's or SciPy's.
_TEMPLATES = {
    "positive": "{0}",
    "fabs": "abs({0})",
    "float_power": "pow({0}, {1})",
    "reciprocal": "1 / {0}",
    "deg2rad": "{0} * (pi / 180)",
    "radians": "{0} * (pi / 180)",
    "rad2deg": "{0} * (180 / pi)",
    "degrees": "{0} * (180 / pi)",
    "heaviside": "where({0} == 0, {1}, maximum(sign({0}), 0))",
    "conjugate": "conj({0})",
    "expit": "sigmoid({0})",
    "gammaln": "lgamma({0})",
}
_COMPARISONS = {"less", "less_equal", "equal", "not_equal", "greater_equal", "greater"}


def _call(name: str, count: int) -> str:
    return f"{name}({', '.join(f'{{{k}}}' for k in range(count))})"


def _in_dtype(dtype: DType, nodes: Sequence[Node]) -> list[Node]:
    loosely = not all(node.is_literal for node in nodes)
    return [cast(node, dtype, loosely=loosely) for node in nodes]


def call_ufunc(ufunc: np.ufunc, *operands: Any, dtype: Any = None) -> Any:
    name = ufunc.__name__
    if ufunc is np.divmod:
        return tuple(call_ufunc(f, *operands, dtype=dtype) for f in (np.floor_divide, np.remainder))
    homes = (np, sys.modules.get("scipy.special"))
    is_known = any(getattr(home, name, None) is ufunc for home in homes)
    if not is_known or ufunc.signature or ufunc.nout != 1:
        raise TraceError(f"cannot trace the ufunc {name}, which zipmap lacks")
    nodes = [as_node(operand) for operand in operands]
    with np.errstate(all="ignore"):
        result = ufunc(*samples(nodes), dtype=dtype).dtype
    if name == "conjugate" and result.kind != "c":
        return cast(nodes[0], result)
    if name == "sign" and result.kind == "c" and np.sign(1j) == 1:  # NumPy 1 has another meaning
        template = "sign(where(real({0}) == 0, imag({0}), real({0})))"
        return apply("np.sign", template, [cast(nodes[0], result)], None, result)
    if name in _COMPARISONS:
        common = np.result_type(*samples(nodes))
        if common.kind in "fc":  # the library compares any two integers exactly
            nodes = _in_dtype(common, nodes)
    elif result.kind != "b" and name != "bitwise_count":
        makes_real = nodes[0].dtype.kind == "c" and result.kind != "c"
        nodes = nodes if makes_real else _in_dtype(result, nodes)
    return apply(f"np.{name}", _TEMPLATES.get(name) or _call(name, len(nodes)), nodes, None, result)


@traces(np.where)
def where(condition: Any, x: Any = None, y: Any = None, /) -> Node:
    if x is None or y is None:
        raise TraceError("cannot trace np.where with one argument: its length depends on values")
    choices = [as_node(x), as_node(y)]
    dtype = np.where(True, *samples(choices)).dtype
    return apply("np.where", _call("where", 3), [as_node(condition), *_in_dtype(dtype, choices)])


@traces(np.select)
def _select(condlist: Any, choicelist: Any, default: Any = 0) -> Node:
    result = as_node(default)
    for condition, choice in reversed(list(zip(condlist, choicelist, strict=True))):
        result = where(condition, choice, result)
    return result


@traces(np.clip)
def _clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    x = as_node(a)
    bounds = [min if a_min is None else a_min, max if a_max is None else a_max]
    nodes = [x, *(x if bound is None else as_node(bound) for bound in bounds)]
    dtype = np.clip(*samples(nodes)).dtype
    # The library takes a literal bound that an integer dtype cannot hold.
    nodes = [n if type(n.value) is int and dtype.kind != "f" else cast(n, dtype) for n in nodes]
    low, high = ("None" if bound is None else f"{{{k}}}" for k, bound in enumerate(bounds, 1))
    return apply("np.clip", f"clip({{0}}, {low}, {high})", nodes, None, dtype)


@traces(np.round, np.around)
def _round(a: Node, decimals: int = 0) -> Node:
    dtype = np.round(*samples([a])).dtype
    return apply("np.round", f"round({{0}}, {operator.index(decimals)})", [cast(a, dtype)])


@traces(np.nan_to_num)
def _nan_to_num(x: Node, *, nan: Any = 0.0, posinf: Any = None, neginf: Any = None) -> Node:
    if x.dtype.kind not in "fc":
        return x
    given = {"nan": nan, "posinf": posinf, "neginf": neginf}
    fills = {key: as_node(fill) for key, fill in given.items() if fill is not None}
    keywords = "".join(f", {key}={{{k}}}" for k, key in enumerate(fills, 1))
    parts = [cast(fill, np.finfo(x.dtype).dtype) for fill in fills.values()]
    return apply("np.nan_to_num", f"nan_to_num({{0}}{keywords})", [x, *parts])


@traces(np.real, view=True)
def _real(val: Node) -> Node:
    return apply("np.real", "real({0})", [val]) if val.dtype.kind == "c" else val


@traces(np.imag, view=True)
def _imag(val: Node) -> Node:
    return apply("np.imag", "imag({0})", [val]) if val.dtype.kind == "c" else full_like(val, 0)


@traces(np.angle)
def _angle(z: Node) -> Any:
    return call_ufunc(np.arctan2, _imag(z) if z.dtype.kind == "c" else 0, _real(z))


@traces(np.copy)
def _copy(a: Node) -> Node:
    return a


def astype(x: Node, dtype: Any, /, *, copy: bool = True) -> Node:
    return cast(x, np.dtype(dtype))


if hasattr(np, "astype"):  # since NumPy 2
    traces(np.astype)(astype)


@traces(np.full_like)
def full_like(a: Node, fill_value: Any, dtype: Any = None, *, shape: Any = None) -> Node:
    fill = cast(as_node(fill_value), a.dtype if dtype is None else np.dtype(dtype))
    if shape is None:
        return apply("np.full_like", "broadcast_to({0}, {1}.shape)", [fill, a])
    return apply("np.full_like", f"broadcast_to({{0}}, {np.broadcast_shapes(shape)})", [fill])


@traces(np.zeros_like, np.empty_like)
def _zeros_like(a: Node, dtype: Any = None, *, shape: Any = None) -> Node:
    return full_like(a, 0, dtype, shape=shape)


@traces(np.ones_like)
def _ones_like(a: Node, dtype: Any = None, *, shape: Any = None) -> Node:
    return full_like(a, 1, dtype, shape=shape)


@traces(np.result_type)
def _result_type(*operands: Any) -> DType:
    return np.result_type(*(samples([x])[0] if isinstance(x, Node) else x for x in operands))


@traces(np.iscomplexobj)
def _iscomplexobj(x: Node) -> bool:
    return x.dtype.kind == "c"
