"""numexpr, compiled beforehand, with its constants in the inputs' dtype.

It has no 16-bit floats, erf, argmax or indexing, and sits those workloads out. Its reductions run
on one thread and only as a last step, so NumPy does them, as it would for numexpr's users.
"""

import ast
import functools
import re

import numexpr
import numpy as np

from .arrays import HALVES, Array, Call, empty, is_float
from .notation import Function
from .results import Result
from .with_numpy import full_arrays

to_numpy = np.asarray


def start(threads: int) -> str:
    numexpr.set_num_threads(threads)
    return f"numexpr {numexpr.__version__}"


# Its own maximum and minimum compute in f64.
SPELLINGS = {
    "fma": "{0}*{1} + {2}",
    "minimum": "where({0} < {1}, {0}, {1})",
    "maximum": "where({0} > {1}, {0}, {1})",
    "clip": "where({0} < {1}, {1}, where({0} > {2}, {2}, {0}))",
}


class Flatten(ast.NodeTransformer):
    """Makes statements one formula, in which numexpr finds the repeated parts again.

    Each slice becomes a view in `arrays`.
    """

    def __init__(self, arrays: dict[str, Array]) -> None:
        self.arrays = arrays
        self.values: dict[str, ast.AST] = {}

    def visit_Assign(self, node: ast.Assign) -> None:
        self.values[ast.unparse(node.targets[0])] = self.visit(node.value)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self.values.get(node.id, node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        name = f"view{len(self.arrays)}"
        self.arrays[name] = eval(ast.unparse(node), dict(self.arrays))
        return ast.Name(name)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if spelling := SPELLINGS.get(ast.unparse(node.func)):
            operands = (f"({ast.unparse(operand)})" for operand in node.args)
            return ast.parse(spelling.format(*operands), mode="eval").body
        return node


def formula(text: str, out: Array, **arrays: Array) -> Call:
    constants: dict[str, str] = {}

    def name_constant(literal: re.Match[str]) -> str:
        name = constants.setdefault(literal[0], f"constant{len(constants)}")
        arrays[name] = np.array(float(literal[0]), out.dtype if is_float(out.dtype) else np.int32)
        return name

    text = ast.unparse(Flatten(arrays).visit(ast.parse(text.strip())))
    text = re.sub(r"\b\d+(\.\d+)?(e-?\d+)?\b", name_constant, text)
    used = {name: x for name, x in arrays.items() if re.search(rf"\b{name}\b", text)}
    signature = [(name, numexpr.necompiler.getType(x)) for name, x in used.items()]
    program = numexpr.NumExpr(text, signature)
    return functools.partial(
        program, *used.values(), out=out, order="K", casting="unsafe", ex_uses_vml=False
    )


def in_turn(steps: list[Call], outputs: Array) -> Call:
    def run() -> Array:
        for step in steps:
            step()
        return outputs

    return run


def causal_mask(x: Array, out: Array) -> Call:
    i, j = (np.int32(index) for index in np.ogrid[: x.shape[0], : x.shape[1]])
    return formula(
        "where(j <= i, x*0.125, low)", out, x=x, i=i, j=j, low=np.array(-np.inf, x.dtype)
    )


def adam(p: Array, g: Array, m: Array, v: Array, p1: Array, m1: Array, v1: Array) -> Call:
    first = formula("0.9*m + 0.1*g", m1, m=m, g=g)
    second = formula("0.999*v + 0.001*g*g", v1, v=v, g=g)
    step = formula("p - 0.001*m1/(sqrt(v1) + 1e-8)", p1, p=p, m1=m1, v1=v1)
    return in_turn([first, second, step], (p1, m1, v1))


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


def selected_mean(x: Array, w: Array, spare: Array) -> Call:
    selected = empty(x.shape, bool)
    select = formula("(x > 0) & (w < 1)", selected, x=x, w=w)
    terms = formula("where(m, x, 0)", spare, m=selected, x=x)
    return lambda: 1 / np.count_nonzero(select()) * terms().sum()


def heat(u: Array) -> Call:
    text = (
        "c = u[1:-1, 1:-1]; c + 0.2*(u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4*c)"
    )
    return formula(text, empty(u[2:, 2:].shape, u.dtype), u=u)


def heat_periodic(u: Array) -> Call:
    padded = empty((u.shape[0] + 2, u.shape[1] + 2), u.dtype)
    step = heat(padded)

    def run() -> Array:
        padded[1:-1, 1:-1] = u
        padded[[0, -1], 1:-1], padded[1:-1, [0, -1]] = u[[-1, 0]], u[:, [-1, 0]]
        return step()

    return run


def rotate(x: Array, c: Array, s: Array, first: int | slice, second: int | slice) -> Call:
    out = empty(x.shape, x.dtype)
    arrays = {"a": x[..., first], "b": x[..., second], "c": c, "s": s}
    halves = [("a*c - b*s", out[..., first]), ("a*s + b*c", out[..., second])]
    return in_turn([formula(text, half, **arrays) for text, half in halves], out)


def luma(x: Array) -> Call:
    text = "(77*x[:, 0] + 150*x[:, 1] + 29*x[:, 2] + 128) >> 8"
    return formula(text, empty((len(x),), x.dtype), x=x)


def blur(x: Array) -> Call:
    h, out = empty(x[:, 2:].shape, np.int32), empty(x[2:, 2:].shape, x.dtype)
    across = formula("x[:, :-2] + 2*x[:, 1:-1] + x[:, 2:]", h, x=x)
    return in_turn([across, formula("(h[:-2] + 2*h[1:-1] + h[2:] + 8) >> 4", out, h=h)], out)


def quantize_blocks(x: Array, spare: Array) -> Call:
    d = empty((len(x), 1), x.dtype)
    sizes = formula("abs(x)", spare, x=x)
    levels = formula("round(x/d)", empty(x.shape, np.int8), x=x, d=d)

    def run() -> tuple[Array, Array]:
        np.divide(sizes().max(1, keepdims=True), 127, d)
        return levels(), d.astype(np.float16)

    return run


def nbody(p: Array) -> Call:
    """The sum of w*(p[j] - p[i]) over j is a matrix product, less p[i] times the sum of w."""
    text = "".join(f"d{k} = p[None, :, {k}] - p[:, None, {k}]; " for k in range(3))
    text += "s = d0*d0 + d1*d1 + d2*d2 + 0.01; 1/(s*sqrt(s))"
    weights = formula(text, empty((len(p), len(p)), p.dtype), p=p)
    return lambda: (w := weights()) @ p - p * w.sum(1, keepdims=True)


def cross_entropy(x: Array, k: Array) -> Call:
    top = empty((len(x), 1), x.dtype)
    powers = formula("exp(x - top)", empty(x.shape, x.dtype), x=x, top=top)

    def run() -> Array:
        x.max(1, out=top, keepdims=True)
        return top + np.log(powers().sum(1, keepdims=True)) - np.take_along_axis(x, k, 1)

    return run


def zscore(x: Array, out: Array) -> Call:
    mean, deviation = empty(x.shape[1:], x.dtype), empty(x.shape[1:], x.dtype)
    steps: list[Call] = [
        lambda: np.nanmean(x, 0, out=mean),
        lambda: np.nanstd(x, 0, out=deviation),
        formula("(x - mean) / deviation", out, x=x, mean=mean, deviation=deviation),
    ]
    return in_turn(steps, out)


IDIOMS: dict[str, Function] = {
    "rgb_normalize": lambda x, m, s, out: formula("(x - m)*s", out, x=x, m=m, s=s),
    "causal_mask": causal_mask,
    "adam": adam,
    "sq_distance": sq_distance,
    "column_sum": column_sum,
    "outer_min": outer_min,
    "softmax": softmax,
    "layernorm": layernorm,
    "selected_mean": selected_mean,
    "heat": heat,
    "heat_periodic": heat_periodic,
    "rope": lambda x, c, s: rotate(x, c, s, slice(64), slice(64, None)),
    "rope_pairs": lambda x, c, s: rotate(x, c, s, 0, 1),
    "luma": luma,
    "blur": blur,
    "add_saturate": lambda a, b, out: formula("minimum(a + b, 255)", out, a=a, b=b),
    "quantize_blocks": quantize_blocks,
    "nbody": nbody,
    "cross_entropy": cross_entropy,
    "zscore": zscore,
}


def candidates(result: Result, inputs: list[Array]) -> list[Call]:
    text = result["expression"]
    if idiom := IDIOMS.get(result["name"]):
        return [idiom(*inputs, *full_arrays(idiom, inputs))]
    if re.search(r"axis|sum|bincount|erf|\[", text) or any(x.dtype in HALVES for x in inputs):
        return []
    out = empty(np.broadcast_shapes(*(x.shape for x in inputs)), np.result_type(*inputs))
    named = {given["name"]: x for given, x in zip(result["inputs"], inputs, strict=True)}
    return [formula(text, out, **named)]
