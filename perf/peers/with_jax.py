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


def prepare(function: Function, inputs: list[Array]) -> Call:
    """JAX has no strides. It gets each input in memory order, and permutes it inside the jit."""
    orders = [np.argsort(-np.abs(x.strides), stable=True) for x in inputs]
    stored = [jax.device_put(x.transpose(order)) for x, order in zip(inputs, orders, strict=True)]

    def permuted(*arrays: Array) -> Array:
        pairs = zip(arrays, orders, strict=True)
        return function(*(x.transpose(np.argsort(order).tolist()) for x, order in pairs))

    compiled = jax.jit(permuted)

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
    )
    functions = [text, BUILT_INS.get(result["name"])]
    return [prepare(function, inputs) for function in functions if function]
