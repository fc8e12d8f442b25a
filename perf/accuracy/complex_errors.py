"""Prints the worst error of each complex function, in ULP of the true result's modulus.

The truth is the C library's `long double` function, by way of NumPy. Exits with 1, naming the
argument, if an error is past the bound.
"""

import argparse
import io
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
BOUND = 8
LN2 = np.log(np.longdouble(2))


def pair(real: Array, imag: Array) -> Array:
    """Unlike `real + 1j*imag`, this keeps infinities and the signs of zeros."""
    z = np.empty(real.shape, np.result_type(real, np.complex64))
    z.real, z.imag = real, imag
    return z


def log1p(z: Array) -> Array:
    """NumPy's own adds 1 first, and so loses small arguments."""
    x, y = z.real, z.imag
    near = pair(np.log1p(x * (2 + x) + y * y) / 2, np.arctan2(y, 1 + x))
    return np.where(abs(z) < 0.5, near, np.log(pair(1 + x, y)))


def expm1(z: Array) -> Array:
    x, y = z.real, z.imag
    return pair(np.expm1(x) * np.cos(y) - 2 * np.sin(y / 2) ** 2, np.exp(x) * np.sin(y))


TRUTHS: dict[str, Callable[[Array, Array], Any]] = {
    "z*w": np.multiply,
    "z/w": np.divide,
    "z**w": lambda z, w: np.exp(w * np.log(z)),
    "abs(z)": lambda z, _: abs(z),
    "angle(z)": lambda z, _: np.arctan2(z.imag, z.real),
    "sign(z)": lambda z, _: z / abs(z),
    "sqrt(z)": lambda z, _: np.sqrt(z),
    "rsqrt(z)": lambda z, _: 1 / np.sqrt(z),
    "exp(z)": lambda z, _: np.exp(z),
    "exp2(z)": lambda z, _: np.exp2(z.real) * np.exp(1j * z.imag * LN2),
    "expm1(z)": lambda z, _: expm1(z),
    "log(z)": lambda z, _: np.log(z),
    "log2(z)": lambda z, _: np.log(z) / LN2,
    "log10(z)": lambda z, _: np.log(z) / np.log(np.longdouble(10)),
    "log1p(z)": lambda z, _: log1p(z),
    "sin(z)": lambda z, _: np.sin(z),
    "cos(z)": lambda z, _: np.cos(z),
    "tan(z)": lambda z, _: np.tan(z),
    "sinh(z)": lambda z, _: np.sinh(z),
    "cosh(z)": lambda z, _: np.cosh(z),
    "tanh(z)": lambda z, _: np.tanh(z),
    "asin(z)": lambda z, _: np.arcsin(z),
    "acos(z)": lambda z, _: np.arccos(z),
    "atan(z)": lambda z, _: np.arctan(z),
    "asinh(z)": lambda z, _: np.arcsinh(z),
    "acosh(z)": lambda z, _: np.arccosh(z),
    "atanh(z)": lambda z, _: np.arctanh(z),
}


def parts(random: np.random.Generator, dtype: str, count: int) -> Array:
    """Floats of each sort: ordinary, of any size, and near where a formula changes its course."""
    limits = np.finfo(dtype)
    eps, largest = float(limits.eps), float(limits.max)
    marks = [1, 1, 1, 0.5, 20, 80, 700, np.log(largest), 1 / eps, eps, float(limits.tiny) / eps]
    offsets = random.normal(size=count) * eps ** random.uniform(0.1, 1.1, count)
    sorts = [
        random.normal(0, 1, count),
        random.normal(0, 30, count),
        np.exp2(random.uniform(-40, 40, count)),
        np.exp2(random.uniform(limits.minexp - limits.nmant, limits.maxexp, count)),
        largest * random.uniform(0.02, 1, count),
        float(limits.tiny) * eps ** random.uniform(0, 1, count),
        random.choice(marks, count) * (1 + offsets),
        random.integers(1, 9, count) * (np.pi / 2) * (1 + offsets),
        random.choice([0.0, 0.0, 1.0], count),
    ]
    chosen = np.choose(random.integers(0, len(sorts), count), sorts)
    return np.asarray(chosen * random.choice([-1, 1], count), dtype)


def arguments(random: np.random.Generator, dtype: str, count: int) -> Array:
    """A quarter are ordinary, and some lie on the unit circles around 0 and -1."""
    z = pair(parts(random, dtype, count), parts(random, dtype, count))
    some = count // 8
    z[: 2 * some] = pair(*random.normal(0, 1.5, (2, 2 * some)))
    z[2 * some : 3 * some] = np.exp(1j * random.normal(0, 2, some)) - random.integers(0, 2, some)
    return z


def evaluate(zipmap: str, isa: str, text: str, z: Array, w: Array) -> Array:
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/z.npy", z)
        np.save(f"{folder}/w.npy", w)
        inputs = [f"z={folder}/z.npy", f"w={folder}/w.npy"]
        saved = subprocess.check_output(
            [zipmap, "eval", text, *inputs, "-o", "-"], env=os.environ | {"ZIPMAP_ISA": isa}
        )
    return np.asarray(np.load(io.BytesIO(saved)))


def errors(text: str, given: Array, z: Array, w: Array) -> Array:
    """0 where the true modulus is past the largest float, or the function has no such bound."""
    limits = np.finfo(z.dtype)
    z, w = z.astype(np.clongdouble), w.astype(np.clongdouble)
    truth = TRUTHS[text](z, w)
    exponent = np.frexp(np.maximum(abs(truth), limits.tiny))[1]
    error = abs(given - truth) / np.ldexp(np.longdouble(limits.eps), exponent - 1)
    counts = abs(truth) < limits.max * (1 - BOUND * limits.eps)
    if text == "z**w":
        growth = 1 + abs(w) * np.maximum(1, abs(np.log(z)))
        error /= growth
        counts &= (growth < 1e4) & (abs(truth) < limits.max / 2)
    if text == "exp2(z)":
        # Past the second limit, the truth's own angle is off.
        counts &= abs(z.imag) < min(1 / limits.eps, limits.eps * 2.0**62)
    return np.where(counts, np.where(np.isnan(error), np.inf, error), 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zipmap", help="the command")
    parser.add_argument("--isa", action="append", help="a back end; may be repeated")
    parser.add_argument("--samples", type=int, default=1 << 14)
    chosen = parser.parse_args()
    isas = chosen.isa or ["portable", "auto"]
    random = np.random.default_rng(0)
    np.seterr(all="ignore")
    samples = [[arguments(random, code, chosen.samples) for _ in "zw"] for code in ["f4", "f8"]]
    print("| function | " + " | ".join(isas) + " |\n|---|" + "---|" * len(isas))
    kept = True
    for text in TRUTHS:
        cells = []
        for isa in isas:
            worst = []
            for z, w in samples:
                given = evaluate(chosen.zipmap, isa, text, z, w)
                error = errors(text, given, z, w)
                at = error.argmax()
                worst.append(f"{np.ceil(float(error[at]) * 10) / 10:.1f}")
                if error[at] > BOUND:
                    kept = False
                    print(f"{isa}: {text} gave {given[at]} for {z[at]}, {w[at]}", file=sys.stderr)
            cells.append(" / ".join(worst))
        print(f"| `{text}` | " + " | ".join(cells) + " |")
    return 0 if kept else 1


if __name__ == "__main__":
    sys.exit(main())
