"""Races each single op, cast and reducer against NumPy, on one thread and in the cache."""

import argparse
import ctypes
import math
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from .arrays import Array

TARGET = 1.25  # times NumPy's time
SAMPLE_SECONDS = 200e-6
ROUNDS = 5
DTYPES = [np.dtype(code) for code in "?bBhHiIlLefdFD"]
REDUCERS = ["sum", "prod", "mean", "min", "max", "any", "all", "argmin", "argmax"]
LAYOUTS = [(1024, None), (1024, 0), (1024, 1), (32, 1), (16, 1)]  # a row's length, and the axis
ABOVE_ONE = {"arccosh"}


@dataclass
class Case:
    text: str
    inputs: list[Array]
    call: Callable[..., object]  # NumPy's form, which takes `out` too

    def name(self) -> str:
        return f"{self.text} on {self.inputs[0].dtype}{list(self.inputs[0].shape)}"


class Described(ctypes.Structure):
    """An `array` of timer.c."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("dtype", ctypes.c_char_p),
        ("shape", ctypes.c_int64 * 2),
        ("strides", ctypes.c_int64 * 2),
    )


def describe(array: Array) -> Described:
    strides = tuple(stride // array.itemsize for stride in array.strides)
    return Described(array.ctypes.data, array.dtype.name.encode(), array.shape, strides)


class Samples:
    """Values in the domain of nearly every op. Integers avoid their dtype's extremes."""

    def __init__(self, count: int) -> None:
        self.uniform = np.random.default_rng(1).random((3, 1, count))

    def of(self, dtype: "np.dtype[np.generic]", k: int = 0) -> Array:
        uniform = self.uniform[k]
        if dtype.kind == "b":
            return uniform < 0.5
        if dtype.kind in "iu":
            return (1 + uniform * (6 if k else 120)).astype(dtype)
        real = 0.1 + 0.8 * uniform
        return (real + 1j * real[:, ::-1] if dtype.kind == "c" else real).astype(dtype)


def copy_into(source: Array, dtype: "np.dtype[np.generic]", out: Array | None = None) -> Array:
    if out is None:
        return source.astype(dtype)
    np.copyto(out, source, casting="unsafe")
    return out


def choose(inputs: list[Array], out: Array | None = None) -> Array:
    del out  # which NumPy's `where` cannot take
    return np.where(inputs[2], inputs[0], inputs[1])


def element_wise_cases(samples: Samples, dtype: "np.dtype[np.generic]") -> Iterator[Case]:
    a, b = samples.of(dtype), samples.of(dtype, 1)
    ufuncs = {f.__name__: f for f in vars(np).values() if isinstance(f, np.ufunc)}
    for name, ufunc in sorted(ufuncs.items()):
        has_loop = any(loop.startswith(dtype.char * ufunc.nin + "->") for loop in ufunc.types)
        if has_loop and ufunc.nout == 1 and not ufunc.signature:
            inputs = [a + 1 if name in ABOVE_ONE else a, b][: ufunc.nin]
            yield Case(f"{name}({', '.join('ab'[: ufunc.nin])})", inputs, partial(ufunc, *inputs))
    inputs = [a, b, samples.of(np.dtype(bool), 2)]
    yield Case("where(c, a, b)", inputs, partial(choose, inputs))
    if dtype.kind in "iuf":
        yield Case("clip(a, 0, 50)", [a], partial(np.clip, a, 0, 50))
        yield Case("a // 7", [a], partial(np.floor_divide, a, 7))
        yield Case("a % 7", [a], partial(np.remainder, a, 7))
    for to in DTYPES:
        if to != dtype and (dtype.kind != "c" or to.kind == "c"):
            short = "bool" if to.kind == "b" else f"{to.kind}{8 * to.itemsize}"
            yield Case(f"{short}(a)", [a], partial(copy_into, a, to))


def reducer_cases(samples: Samples, dtype: "np.dtype[np.generic]") -> Iterator[Case]:
    for name in REDUCERS:
        values = samples.of(dtype)
        if name in ("any", "all", "prod") or (dtype.kind == "b" and name not in ("sum", "mean")):
            # Nothing decides these early, and no product is subnormal.
            values = np.full_like(values, name in ("all", "prod", "min", "argmin"))
        for length, axis in LAYOUTS:
            a = values.reshape(-1, length)
            text = f"{name}(a)" if axis is None else f"{name}(a, axis={axis})"
            yield Case(text, [a], partial(getattr(a, name), axis=axis, keepdims=True))
    if dtype.kind == "b":
        early = samples.of(dtype)
        yield Case("any(a)", [early], partial(early.any, keepdims=True))


def numpy_seconds(case: Case, out: Array, count: int) -> float:
    start = time.perf_counter()
    for _ in range(count):
        case.call(out=out)
    return (time.perf_counter() - start) / count


def race(timer: ctypes.CDLL, case: Case, rounds: int) -> tuple[float, float] | None:
    """The best seconds of zipmap and of NumPy, or None if zipmap has no such op or result."""
    wanted = np.asarray(case.call())
    out = np.zeros_like(wanted)
    arrays = (Described * (len(case.inputs) + 1))(*map(describe, [*case.inputs, out]))
    zipmap_seconds = partial(timer.time_text, case.text.encode(), arrays, len(case.inputs))
    ours, theirs = zipmap_seconds(1), math.inf
    if not ours:
        return None
    if not np.allclose(out, wanted, rtol=0.02, atol=1e-3, equal_nan=True):
        sys.exit(f"{case.name()} differs from NumPy's result")
    for _ in range(rounds):
        theirs = min(theirs, numpy_seconds(case, out, 1 + int(SAMPLE_SECONDS / theirs)))
        ours = min(ours, zipmap_seconds(1 + int(SAMPLE_SECONDS / ours)))
    return ours, theirs


def main() -> None:
    parser = argparse.ArgumentParser(prog="perf/run --numpy", description=__doc__)
    parser.add_argument("--folder", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--size", type=int, default=16, choices=range(10, 27), metavar="POWER")
    parser.add_argument("--filter", default="", metavar="REGEX")
    parser.add_argument("--all", action="store_true", help="list the cases within the target too")
    options = parser.parse_args()
    timer = ctypes.CDLL(options.folder / "libzipmap_timer.so")
    timer.time_text.restype = ctypes.c_double
    samples = Samples(1 << options.size)
    np.seterr(all="ignore")

    ratios = []
    print(f"{'ns per element':<50}{'zipmap':>9}{'NumPy':>9}{'ratio':>8}")
    for dtype in DTYPES:
        for case in [*element_wise_cases(samples, dtype), *reducer_cases(samples, dtype)]:
            times = race(timer, case, ROUNDS) if re.search(options.filter, case.name()) else None
            if times and times[0] > TARGET * times[1]:  # perhaps only by bad luck
                times = race(timer, case, 4 * ROUNDS)
            if times:
                ratios.append(times[0] / times[1])
                ours, theirs = (1e9 * seconds / case.inputs[0].size for seconds in times)
                if options.all or ratios[-1] > TARGET:
                    print(f"{case.name():<50}{ours:9.3f}{theirs:9.3f}{ratios[-1]:8.2f}", flush=True)
    if not ratios:
        sys.exit("The filter matches no case that zipmap runs.")
    print(
        f"\n{sum(ratio <= TARGET for ratio in ratios)} of {len(ratios)} cases take at most {TARGET}"
        f" times as long as in NumPy {np.__version__}."
        f" The geometric mean is {statistics.geometric_mean(ratios):.2f}."
    )


if __name__ == "__main__":
    main()
