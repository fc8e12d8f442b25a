#!/usr/bin/env python3
"""Fits the polynomials of the f32 functions and prints coefficients.h. Needs NumPy alone.

simd/math/fit.py > simd/math/coefficients.h
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Function = Callable[[float], float]

POINTS = 1000
ROUNDS = 200
LN2 = math.log(2)


@dataclass(frozen=True)
class Fit:
    """A polynomial P of `terms` terms in `variable(x)`, for x from `low` to `high`.

    `exact(x)` is the value that P should take, and `weight(x)` turns an error in P into the
    relative error of the function that it serves.
    """

    name: str
    formula: str
    terms: int
    low: float
    high: float
    exact: Function
    weight: Function
    variable: Function = float
    c_type: str = "float"


def square(x: float) -> float:
    return x * x


# The reduced ranges, with a margin for the rounding of the quotient that picks them.
HALF_LN2 = LN2 / 2 * 1.0001
QUARTER_PI = math.pi / 4 * 1.02

# fmt: off
FITS = [
    Fit("exp", "exp(r) = 1 + r + r^2 P(r)", 5, -HALF_LN2, HALF_LN2,
        lambda r: (math.expm1(r) - r) / r**2, lambda r: r**2 / math.exp(r)),
    Fit("exp_fast", "exp(r) = 1 + r P(r)", 5, -HALF_LN2, HALF_LN2,
        lambda r: math.expm1(r) / r, lambda r: abs(r) / math.exp(r)),
    Fit("exp2", "2^r = 1 + r P(r)", 6, -0.5, 0.5,
        lambda r: math.expm1(r * LN2) / r, lambda r: abs(r) / math.exp2(r)),
    Fit("expm1", "expm1(r) = r + r^2 P(r)", 5, -HALF_LN2, HALF_LN2,
        lambda r: (math.expm1(r) - r) / r**2, lambda r: r**2 / abs(math.expm1(r))),
    Fit("tanh", "tanh(r) = r + r^3 P(r^2)", 2, 0, HALF_LN2 / 2,
        lambda r: (math.tanh(r) - r) / r**3, lambda r: r**3 / math.tanh(r), square),
    Fit("log", "log(1 + f) = f + f^2 P(f)", 9, -0.25, 0.5,
        lambda f: (math.log1p(f) - f) / f**2, lambda f: f**2 / abs(math.log1p(f))),
    Fit("sin", "sin(r) = r + r^3 P(r^2)", 3, 0, QUARTER_PI,
        lambda r: (math.sin(r) - r) / r**3, lambda r: r**3 / math.sin(r), square),
    Fit("cos", "cos(r) = 1 + r^2 P(r^2)", 4, 0, QUARTER_PI,
        lambda r: -2 * math.sin(r / 2) ** 2 / r**2, lambda r: r**2 / math.cos(r), square),
    Fit("erf", "erfc(x) = (1 - (x + x P(x)) / 8)^8", 8, 0, 4,
        lambda x: -8 * math.expm1(math.log1p(-math.erf(x)) / 8) / x - 1,
        lambda x: x * math.pow(math.erfc(x), 7 / 8) / math.erf(x)),
    Fit("pow_log2", "log2((1 + s) / (1 - s)) = s P(s^2)", 5, 0, 0.2,
        lambda s: 2 * math.atanh(s) / LN2 / s, lambda s: s / math.atanh(s), square, "double"),
    Fit("pow_exp2", "2^r = 1 + r P(r)", 6, -0.5, 0.5,
        lambda r: math.expm1(r * LN2) / r, lambda r: abs(r) / math.exp2(r), float, "double"),
]
# fmt: on


def minimax(basis: Array, target: Array) -> Array:
    """Minimises the largest residual by Lawson's reweighted least squares."""
    emphasis = np.ones(len(target))
    for _ in range(ROUNDS):
        root = np.sqrt(emphasis)
        solution = np.linalg.lstsq(basis * root[:, None], target * root, rcond=None)[0]
        emphasis *= np.abs(basis @ solution - target)
        emphasis /= emphasis.max()
    return np.asarray(solution, dtype=np.float64)


def rounded(x: float, bits: int) -> float:
    fraction, exponent = math.frexp(x)
    return math.ldexp(round(fraction * 2**bits), exponent - bits)


def solve(fit: Fit) -> list[float]:
    """Rounds one coefficient to its type at a time, so that the later ones make up for it."""
    nodes = (1 - np.cos(np.pi * (np.arange(POINTS) + 0.5) / POINTS)) / 2
    points = [fit.low + (fit.high - fit.low) * float(node) for node in nodes]
    weight = np.array([fit.weight(x) for x in points])
    target = np.array([fit.exact(x) for x in points]) * weight
    variable = np.array([fit.variable(x) for x in points])
    basis = np.vander(variable, fit.terms, increasing=True) * weight[:, None]
    coefficients = []
    for term in range(fit.terms):
        # A double keeps only the bits that matter, so that NumPy's own rounding does not show.
        bits = 24 if fit.c_type == "float" else 36 - 4 * term
        coefficient = rounded(float(minimax(basis[:, term:], target)[0]), bits)
        target -= coefficient * basis[:, term]
        coefficients.append(coefficient)
    return coefficients


def literal(x: float, c_type: str) -> str:
    digits, exponent = x.hex().split("p")
    return f"{digits.rstrip('0').rstrip('.')}p{exponent}{'f' if c_type == 'float' else ''}"


def main() -> None:
    print("// Written by fit.py, lowest degree first. Do not edit.")
    print("#ifndef ZM_SIMD_MATH_COEFFICIENTS_H\n#define ZM_SIMD_MATH_COEFFICIENTS_H\n")
    print("// clang-format off")
    for fit in FITS:
        literals = [literal(coefficient, fit.c_type) for coefficient in solve(fit)]
        print(f"\n// {fit.formula} on [{fit.low:.3g}, {fit.high:.3g}]")
        print(f"static const {fit.c_type} {fit.name}_terms[] = {{")
        for start in range(0, len(literals), 4):
            print("    " + ", ".join(literals[start : start + 4]) + ",")
        print("};")
    print("\n// clang-format on\n\n#endif")


if __name__ == "__main__":
    main()
