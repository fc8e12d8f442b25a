"""A workload's text is Python, so a peer runs it as it stands, given the names it uses."""

import ast
import builtins
from collections.abc import Callable
from typing import Any

import numpy as np

from .arrays import Array, dtype_named
from .results import Result

Function = Callable[..., Any]

DTYPES = {
    f"{short}{bits}": f"{long}{bits}"
    for short, long in [("i", "int"), ("u", "uint"), ("f", "float"), ("bf", "bfloat")]
    for bits in (8, 16, 32, 64)
}
REDUCERS = ["sum", "prod", "mean", "min", "max", "any", "all", "argmin", "argmax"]
STATISTICS = ["nanmean", "nanstd"]


def reducer(library: Any, name: str) -> Function:
    """As in zipmap, it keeps its axes."""
    return lambda x, axis=None, keepdims=True: getattr(library, name)(x, axis, keepdims=keepdims)


def index_shape(result: Result, axis: int) -> list[int]:
    """The shape of iteridx(axis) before it is broadcast."""
    space = np.broadcast_shapes(*(given["shape"] for given in result["inputs"]))
    return [extent if i == axis % len(space) else 1 for i, extent in enumerate(space)]


def to_function(result: Result, library: Any, names: dict[str, Any]) -> Function:
    """The text as a function of its inputs. Other names come from `names`, then `library`."""
    *body, last = ast.parse(result["expression"].strip()).body
    parameters = ", ".join(given["name"] for given in result["inputs"])
    lines = [*map(ast.unparse, body), f"return {ast.unparse(last)}"]
    source = f"def workload({parameters}): {'; '.join(lines)}"
    code = compile(source, f"<{result['name']}>", "exec")
    used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    scope = {name: getattr(library, name) for name in used if hasattr(library, name)}
    scope |= {"fma": lambda a, b, c: a * b + c, "select": library.where, **names}
    scope |= {"__name__": __name__, "__builtins__": vars(builtins)}
    exec(code, scope)  # noqa: S102 - the harness has compiled this text, so it is only arithmetic
    function: Function = scope["workload"]
    return function


def numpy_like(result: Result, library: Any, **names: Function) -> Function:
    """The text in NumPy, or in a library that mirrors it."""

    def cast(name: str) -> Function:
        return lambda x: x.astype(dtype_named(name))

    def iteridx(axis: int) -> Array:
        shape = index_shape(result, axis)
        return library.arange(shape[axis], dtype=np.int32).reshape(shape)

    names |= {name: reducer(library, name) for name in REDUCERS + STATISTICS}
    names |= {short: cast(long) for short, long in DTYPES.items()}
    return to_function(result, library, {"iteridx": iteridx, **names})
