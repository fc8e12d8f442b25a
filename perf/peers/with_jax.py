"""XLA through jax.jit, on the text and on JAX's built-in if it has one."""

import os

import jax
import numpy as np

from .arrays import Array, Call
from .notation import Function, numpy_like
from .results import Result

to_numpy = np.asarray

BUILT_INS: dict[str, Function] = {
    "gelu": jax.nn.gelu,
    "swiglu_bf16": lambda a, b: jax.nn.silu(a) * b,
    "softmax": lambda x: jax.nn.softmax(x, 1),
    "layernorm": lambda x, w, b: jax.nn.standardize(x, 1, epsilon=1e-5) * w + b,
}


def start(threads: int) -> str:
    # XLA has no setting for it: it starts a thread for each CPU that it may use.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:threads])
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    return f"JAX {jax.__version__}"


def as_stored(x: Array) -> tuple[Array, Function]:
    """JAX has no strides. Returns `x` as it lies in memory, and what makes that `x` in the jit."""
    if x.ndim == 1 and (step := x.strides[0] // x.itemsize) > 1:
        whole = np.lib.stride_tricks.as_strided(x, [len(x) * step], [x.itemsize])
        return whole, lambda stored: jax.lax.slice_in_dim(stored, 0, None, step)
    order = np.argsort(-np.abs(x.strides), stable=True)
    return x.transpose(order), lambda stored: stored.transpose(np.argsort(order).tolist())


def prepare(function: Function, inputs: list[Array]) -> Call:
    arrays, views = zip(*map(as_stored, inputs), strict=True)
    stored = jax.device_put(arrays)

    def on_stored(*given: Array) -> Array:
        return function(*(view(x) for view, x in zip(views, given, strict=True)))

    compiled = jax.jit(on_stored)

    def run() -> Array:
        outputs = compiled(*stored)
        (outputs[0] if isinstance(outputs, tuple) else outputs).block_until_ready()
        return outputs

    return run


def candidates(result: Result, inputs: list[Array]) -> list[Call]:
    jax.config.update("jax_enable_x64", any(x.itemsize == 8 for x in inputs))
    text = numpy_like(
        result,
        jax.numpy,
        erf=jax.lax.erf,
        erfc=jax.lax.erfc,
        sigmoid=jax.nn.sigmoid,
        rsqrt=jax.lax.rsqrt,
        segment_sum=jax.ops.segment_sum,
    )
    functions = [text, BUILT_INS.get(result["name"])]
    return [prepare(function, inputs) for function in functions if function]
