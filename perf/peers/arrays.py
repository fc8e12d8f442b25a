"""Inputs for the peers, in memory as good as zipmap's, and the check of their results."""

import contextlib
import functools
import mmap
from collections.abc import Callable
from typing import Any

import ml_dtypes
import numpy as np

from .results import Result

Array = Any  # of whichever library: they share operators and no type
Call = Callable[[], Any]

HUGE_PAGE = 2 << 20
PERIOD = 65521  # as in the harness
SAMPLES = 100_000
HALVES = [np.dtype(np.float16), np.dtype(ml_dtypes.bfloat16)]


def dtype_named(name: str) -> Any:
    return np.dtype(ml_dtypes.bfloat16 if name == "bfloat16" else name)


def is_float(dtype: Any) -> bool:
    return dtype.kind not in "biu"


def empty(shape: tuple[int, ...], dtype: Any) -> Array:
    """An array aligned to a page, and on huge pages if it fills one."""
    count = int(np.prod(shape))
    size = count * np.dtype(dtype).itemsize
    memory = mmap.mmap(-1, size + 2 * HUGE_PAGE, flags=mmap.MAP_PRIVATE)
    if size >= HUGE_PAGE:
        with contextlib.suppress(OSError):  # a kernel without them gives zipmap none either
            memory.madvise(mmap.MADV_HUGEPAGE)
    start = -np.frombuffer(memory, np.uint8).ctypes.data % HUGE_PAGE
    return np.frombuffer(memory, dtype, count, start).reshape(shape)


def _draw(dtype: Any, positive: bool, below: int, seed: int) -> Array:
    rng = np.random.default_rng(seed)
    if is_float(dtype):
        real, imaginary = rng.uniform(*((0.5, 2) if positive else (-2, 2)), (2, PERIOD))
        return (real + 1j * imaginary if dtype.kind == "c" else real).astype(dtype)
    usual = (1, 101) if positive else {"b": (0, 2), "i": (-128, 128), "u": (0, 256)}[dtype.kind]
    return rng.integers(*((0, below) if below else usual), PERIOD).astype(dtype)


@functools.lru_cache(maxsize=6)
def _random(dtype_name: str, span: int, positive: bool, below: int, seed: int) -> Array:
    dtype = dtype_named(dtype_name)
    values = _draw(dtype, positive, below, seed)
    memory = empty((span,), dtype)
    for start in range(0, span, PERIOD):
        memory[start : start + PERIOD] = values[: span - start]
    return memory


def make_inputs(result: Result) -> list[Array]:
    """The same arrays in every process. Nothing may write to them."""
    views = []
    for seed, given in enumerate(result["inputs"]):
        memory = _random(given["dtype"], given["span"], given["positive"], given["below"], seed)
        strides = [stride * memory.itemsize for stride in given["strides"]]
        offset = given["first"] * memory.itemsize
        views.append(np.ndarray(given["shape"], memory.dtype, memory, offset, strides))
    return views


def as_list(outputs: Any) -> list[Array]:
    return list(outputs) if isinstance(outputs, tuple) else [outputs]


def sample(output: Array) -> Array:
    """Elements from all over an output, at an odd step so that they fall in every column."""
    flat = np.asarray(output).reshape(-1)
    return flat[:: flat.size // SAMPLES | 1].astype(complex if flat.dtype.kind == "c" else float)


def check(output: Array, wanted: Array, quantizes: bool) -> None:
    """Raises ValueError for a wrong result. It is lenient, since a peer may approximate."""
    got = sample(output)
    if got.shape != wanted.shape:
        raise ValueError(f"a result of shape {output.shape} has the wrong size")
    tolerance = 2**-5 if output.dtype.itemsize == 2 else 1e-3
    tolerance *= is_float(output.dtype)
    typical = np.abs(np.nan_to_num(wanted, posinf=0, neginf=0)).mean()
    absolute = tolerance * typical if tolerance else int(quantizes)
    close = np.isclose(got, wanted, tolerance, absolute, equal_nan=True)
    if not close.all():
        first = np.argmin(close)
        raise ValueError(f"wrong result: {got[first]:.7g} for {wanted[first]:.7g}")
