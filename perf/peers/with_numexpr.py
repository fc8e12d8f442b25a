"""numexpr, compiled beforehand, with its constants in the inputs' dtype.

It has no bf16, erf or argmax, and sits those workloads out. Its reductions run on one thread and
only as a last step, so NumPy does them, as it would for numexpr's users.
"""

import functools
import re

import numexpr
import numpy as np

from .arrays import Array, Call, empty
from .notation import Function
from .results import Result
from .with_numpy import full_arrays

to_numpy = np.asarray


def start(threads: int) -> str:
    numexpr.set_num_threads(threads)
    return f"numexpr {numexpr.__version__}"


def formula(text: str, out: Array, **arrays: Array) -> Call:
    def name_constant(literal: re.Match[str]) -> str:
        name = f"constant{len(arrays)}"
        arrays[name] = np.array(float(literal[0]), out.dtype)
        return name

    text = re.sub(r"\b\d+(\.\d+)?(e-?\d+)?\b", name_constant, text)
    signature = [(name, numexpr.necompiler.getType(x)) for name, x in arrays.items()]
    program = numexpr.NumExpr(text, signature)
    return functools.partial(
        program, *arrays.values(), out=out, order="K", casting="safe", ex_uses_vml=False
    )


def bias_clamp(x: Array, s: Array, b: Array, out: Array) -> Call:
    """Its own maximum and minimum compute in f64."""
    return formula("where(x*s + b < 0, 0, where(x*s + b > 6, 6, x*s + b))", out, x=x, s=s, b=b)


def causal_mask(x: Array, out: Array) -> Call:
    i, j = (np.int32(index) for index in np.ogrid[: x.shape[0], : x.shape[1]])
    return formula(
        "where(j <= i, x*0.125, low)", out, x=x, i=i, j=j, low=np.array(-np.inf, x.dtype)
    )


def adam(p: Array, g: Array, m: Array, v: Array, p1: Array, m1: Array, v1: Array) -> Call:
    first = formula("0.9*m + 0.1*g", m1, m=m, g=g)
    second = formula("0.999*v + 0.001*g*g", v1, v=v, g=g)
    step = formula("p - 0.001*m1/(sqrt(v1) + 1e-8)", p1, p=p, m1=m1, v1=v1)

    def run() -> tuple[Array, Array, Array]:
        first()
        second()
        return step(), m1, v1

    return run


def sq_distance(a: Array, b: Array, spare: Array) -> Call:
    squares = formula("(a - b)*(a - b)", spare, a=a, b=b)
    return lambda: squares().sum()


def column_sum(x: Array, spare: Array) -> Call:
    squares = formula("x*x", spare, x=x)
    return lambda: squares().sum(0)


def outer_min(a: Array, b: Array, spare: Array) -> Call:
    distances = formula("abs(a - b)", spare, a=a, b=b)
    return lambda: distances().min(1)


def softmax(x: Array, out: Array) -> Call:
    column = empty((len(x), 1), x.dtype)
    powers = formula("exp(x - top)", out, x=x, top=column)
    shares = formula("e / total", out, e=out, total=column)

    def run() -> Array:
        x.max(1, out=column, keepdims=True)
        powers().sum(1, out=column, keepdims=True)
        return shares()

    return run


def layernorm(x: Array, w: Array, b: Array, out: Array) -> Call:
    column = empty((len(x), 1), x.dtype)
    centre = formula("x - mean", out, x=x, mean=column)
    scale = formula("d*factor*w + b", out, d=out, factor=column, w=w, b=b)

    def run() -> Array:
        x.mean(1, out=column, keepdims=True)
        column[:, 0] = 1 / np.sqrt(np.vecdot(centre(), out) / x.shape[1] + 1e-5)
        return scale()

    return run


IDIOMS: dict[str, Function] = {
    "fma": lambda a, b, c, out: formula("a*b + c", out, a=a, b=b, c=c),
    "select": lambda a, b, c, out: formula("where(a > b, a*b + c, 0.5*c)", out, a=a, b=b, c=c),
    "bias_clamp": bias_clamp,
    "rgb_normalize": lambda x, m, s, out: formula("(x - m)*s", out, x=x, m=m, s=s),
    "causal_mask": causal_mask,
    "adam": adam,
    "sq_distance": sq_distance,
    "column_sum": column_sum,
    "outer_min": outer_min,
    "softmax": softmax,
    "layernorm": layernorm,
}


def candidates(result: Result, inputs: list[Array]) -> list[Call]:
    text = result["expression"]
    if idiom := IDIOMS.get(result["name"]):
        return [idiom(*inputs, *full_arrays(idiom, inputs))]
    if re.search("[;\n]|axis|sum", text) or any(x.dtype not in ("f4", "f8") for x in inputs):
        return []
    out = empty(np.broadcast_shapes(*(x.shape for x in inputs)), np.result_type(*inputs))
    named = {given["name"]: x for given, x in zip(result["inputs"], inputs, strict=True)}
    return [formula(text, out, **named)]
