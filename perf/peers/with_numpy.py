"""NumPy, writing into arrays made beforehand wherever it can."""

import functools

import numpy as np
import scipy.special

from .arrays import Array, Call, empty
from .notation import Function, numpy_like
from .results import Result

to_numpy = np.asarray


def start(threads: int) -> str:
    """Only its BLAS has threads, and takes their number from the environment."""
    return f"NumPy {np.__version__}"


def from_text(result: Result) -> Function:
    return numpy_like(
        result,
        np,
        erf=scipy.special.erf,
        erfc=scipy.special.erfc,
        sigmoid=lambda x: 1 / (1 + np.exp(-x)),
        rsqrt=lambda x: 1 / np.sqrt(x),
        bincount=lambda ids, length: np.bincount(ids, minlength=length),
        segment_sum=lambda x, ids, length: np.bincount(ids, x, length),
    )


# Each idiom takes the inputs and then arrays of the full shape, as many as it names.


def fma(a: Array, b: Array, c: Array, out: Array) -> Array:
    return np.add(np.multiply(a, b, out), c, out)


def axpby(a: Array, b: Array, out: Array, spare: Array) -> Array:
    return np.add(np.multiply(a, 2, out), np.multiply(b, 3, spare), out)


def poly8(a: Array, out: Array) -> Array:
    np.multiply(a, 0.1, out)
    for term in (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8):
        out += term
        out *= a
    return np.add(out, 0.9, out)


def bias_clamp(x: Array, s: Array, b: Array, out: Array) -> Array:
    return fma(x, s, b, out).clip(0, 6, out)


def gelu(x: Array, out: Array) -> Array:
    np.multiply(x, x, out)
    out *= 0.7978845608 * 0.044715
    out += 0.7978845608
    out *= x
    np.tanh(out, out)
    out += 1
    out *= x
    return np.multiply(out, 0.5, out)


def sq_distance(a: Array, b: Array, spare: Array) -> Array:
    return np.subtract(a, b, spare) @ spare


def softmax(x: Array, out: Array) -> Array:
    np.exp(np.subtract(x, x.max(1, keepdims=True), out), out)
    return np.multiply(out, 1 / out.sum(1, keepdims=True), out)


def layernorm(x: Array, w: Array, b: Array, out: Array) -> Array:
    np.subtract(x, x.mean(1, keepdims=True), out)
    out *= 1 / np.sqrt(np.vecdot(out, out)[:, None] / x.shape[1] + 1e-5)
    return fma(out, w, b, out)


def selected_mean(x: Array, w: Array) -> Array:
    selected = (x > 0) & (w < 1)
    return (x * selected).sum() / np.count_nonzero(selected)


def cosine(a: Array, b: Array) -> Array:
    """Its f16 arithmetic is slower than converting."""
    a, b = a.astype(np.float32), b.astype(np.float32)
    ab, aa, bb = (np.einsum("ij,ij->i", x, y) for x, y in [(a, b), (a, a), (b, b)])
    return (ab / np.sqrt(aa * bb)).astype(np.float16)


def nbody(p: Array) -> Array:
    """With the short axis outermost, where it does not slow the loops."""
    coordinates = p.T.copy()
    d = coordinates[:, None, :] - coordinates[:, :, None]
    w = 1 / np.sqrt(np.einsum("kij,kij->ij", d, d) + 0.01)
    return np.vecdot(d, w * w * w).T


IDIOMS: dict[str, Function] = {
    "fma": fma,
    "fma_bf16": fma,
    "axpby_f64": axpby,
    "poly8": poly8,
    "bias_clamp": bias_clamp,
    "rgb_normalize": lambda x, m, s, out: np.multiply(np.subtract(x, m, out), s, out),
    "transposed": lambda a, b, out: np.add(a, b, out),
    "gelu": gelu,
    "sq_distance": sq_distance,
    "column_sum": lambda x: np.einsum("ij,ij->j", x, x),
    "row_argmax": lambda x: x.argmax(1),
    "outer_min": lambda a, b, spare: np.abs(np.subtract(a, b, spare), spare).min(1),
    "softmax": softmax,
    "layernorm": layernorm,
    "add_i16": lambda a, b, out: np.add(a, b, out),
    "selected_mean": selected_mean,
    "decimate": lambda a, b, out: np.subtract(a, np.multiply(b, 0.5, out), out),
    "cosine": cosine,
    "add_saturate": lambda a, b, out: np.add(a, np.minimum(b, np.invert(a, out), out=out), out),
    "nbody": nbody,
    "running_sum": lambda a, b, out: np.multiply(a, b, out).cumsum(out=out),
    "complex_mix": lambda a, b, out: np.multiply(a, np.conj(b, out), out),
}


def full_arrays(function: Function, inputs: list[Array]) -> list[Array]:
    """One array of the full shape for each parameter of `function` after the inputs."""
    return [
        empty(np.broadcast_shapes(*(x.shape for x in inputs)), inputs[-1].dtype)
        for _ in range(len(inputs), function.__code__.co_argcount)
    ]


def candidates(result: Result, inputs: list[Array]) -> list[Call]:
    function = IDIOMS.get(result["name"]) or from_text(result)
    return [functools.partial(function, *inputs, *full_arrays(function, inputs))]
