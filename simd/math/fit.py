#!/usr/bin/env python3
"""Fits the polynomials of the math functions and prints coefficients.h. Needs NumPy alone.

simd/math/fit.py > simd/math/coefficients.h
"""

import decimal
import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Exact = Callable[[float], float | Decimal]

POINTS = 1000
ROUNDS = 200
SERIES_TERMS = 50
DIGITS = {32: 24, 64: 53}
LN2 = math.log(2)

decimal.getcontext().prec = 40


@dataclass(frozen=True)
class Fit:
    """A polynomial P in x^power, for x from `low` to `high`.

    `terms` counts its terms in f32 and in f64, with 0 where it is not used. `exact(x)` is the value
    that P should take; for f64, a float is too coarse. `weight(x)` turns an error in P into the
    relative error of the function that it serves.
    """

    name: str
    formula: str
    terms: tuple[int, int]
    low: float
    high: float
    exact: Exact
    weight: Callable[[float], float]
    power: int = 1


def horner(coefficients: list[Decimal], x: Decimal) -> Decimal:
    total = Decimal(0)
    for coefficient in reversed(coefficients):
        total = total * x + coefficient
    return total


def series(
    coefficient: Callable[[int], Decimal], power: int = 1
) -> Callable[[float | Decimal], Decimal]:
    """The power series in x^power that has these coefficients."""
    coefficients = [coefficient(k) for k in range(SERIES_TERMS)]
    return lambda x: horner(coefficients, Decimal(x) ** power)


def over(n: int) -> Decimal:
    return 1 / Decimal(n)


def over_factorial(n: int) -> Decimal:
    return over(math.factorial(n))


def atanh_coefficient(k: int) -> Decimal:
    """Of u^(2k + 1) in 2 atanh(u / 2)."""
    return over((2 * k + 1) << 2 * k)


def asin_coefficient(k: int) -> Decimal:
    """Of t^(2k + 1) in asin(t)."""
    return math.comb(2 * k, k) * atanh_coefficient(k)


def alternating(k: int) -> int:
    return -1 if k % 2 else 1


ROOT_PI = Decimal("1.772453850905516027298167483341145182798")
ERF_SLOPE = series(lambda k: 2 / ROOT_PI * alternating(k) * over_factorial(k) / (2 * k + 1), 2)


def scaled_erfc(x: Decimal) -> Decimal:
    """exp(x^2) erfc(x), from the series of erf or from Laplace's continued fraction."""
    if x < 2:
        return (x * x).exp() * (1 - x * ERF_SLOPE(x))
    fraction = x
    for k in range(400, 0, -1):
        fraction = x + k / (2 * fraction)
    return 1 / (ROOT_PI * fraction)


def erfc_slope(u: float) -> Decimal:
    s = Decimal(u) + Decimal("0.5")
    x = 3 * s / (1 - s)
    return (scaled_erfc(x) * (1 + 2 * x) - 1) / s


ERFC = "exp(x^2) erfc(x) (1 + 2x) = 1 + s P(u), s = x / (x + 3) = u + 1/2"

# The reduced ranges, with a margin for the rounding of the quotient that picks them.
HALF_LN2 = LN2 / 2 * 1.0001
QUARTER_PI = math.pi / 4 * 1.02

EXP_TAIL = series(lambda k: over_factorial(k + 2))

# fmt: off
FITS = [
    Fit("exp", "exp(r) = 1 + r + r^2 P(r)", (5, 10), -HALF_LN2, HALF_LN2,
        EXP_TAIL, lambda r: r**2 / math.exp(r)),
    Fit("exp_fast", "exp(r) = 1 + r P(r)", (5, 0), -HALF_LN2, HALF_LN2,
        lambda r: math.expm1(r) / r, lambda r: abs(r) / math.exp(r)),
    Fit("exp2", "2^r = 1 + r P(r)", (6, 11), -0.5, 0.5,
        series(lambda k: Decimal(2).ln() ** (k + 1) * over_factorial(k + 1)),
        lambda r: abs(r) / math.exp2(r)),
    Fit("expm1", "expm1(r) = r + r^2 P(r)", (5, 11), -HALF_LN2, HALF_LN2,
        EXP_TAIL, lambda r: r**2 / abs(math.expm1(r))),
    Fit("sinh", "sinh(r) = r + r^3 P(r^2)", (3, 5), 0, HALF_LN2,
        series(lambda k: over_factorial(2 * k + 3), 2), lambda r: r**3 / math.sinh(r), 2),
    Fit("cosh", "cosh(r) = 1 + r^2 P(r^2)", (3, 5), 0, HALF_LN2,
        series(lambda k: over_factorial(2 * k + 2), 2), lambda r: r**2 / math.cosh(r), 2),
    Fit("tanh", "tanh(r) = r + r^3 P(r^2)", (2, 0), 0, HALF_LN2 / 2,
        lambda r: (math.tanh(r) - r) / r**3, lambda r: r**3 / math.tanh(r), 2),
    Fit("log", "log(1 + f) = f + f^2 P(f)", (9, 0), -0.25, 0.5,
        lambda f: (math.log1p(f) - f) / f**2, lambda f: f**2 / abs(math.log1p(f))),
    Fit("atanh", "2 atanh(u / 2) = u + u^3 P(u^2)", (4, 8), 0, 0.4,
        series(lambda k: atanh_coefficient(k + 1), 2), lambda u: u**2, 2),
    Fit("pow_atanh", "2 atanh(u / 2) = u + u^3 / 12 + u^5 P(u^2)", (4, 9), 0, 0.4,
        series(lambda k: atanh_coefficient(k + 2), 2), lambda u: u**4, 2),
    Fit("cbrt", "cbrt(m) = P(m), roughly", (3, 4), 0.75, 1.5,
        math.cbrt, lambda m: 1 / math.cbrt(m)),
    Fit("cbrt_fast", "cbrt(1 + f) = 1 + f P(f)", (7, 0), -0.25, 0.5,
        lambda f: math.expm1(math.log1p(f) / 3) / f, lambda f: abs(f) / math.cbrt(1 + f)),
    Fit("sin", "sin(r) = r + r^3 P(r^2)", (3, 6), 0, QUARTER_PI,
        series(lambda k: -alternating(k) * over_factorial(2 * k + 3), 2),
        lambda r: r**3 / math.sin(r), 2),
    Fit("cos", "cos(r) = 1 + r^2 P(r^2)", (4, 0), 0, QUARTER_PI,
        lambda r: -2 * math.sin(r / 2) ** 2 / r**2, lambda r: r**2 / math.cos(r), 2),
    Fit("cos_tail", "cos(r) = 1 - r^2 / 2 + r^4 P(r^2)", (3, 6), 0, QUARTER_PI,
        series(lambda k: alternating(k) * over_factorial(2 * k + 4), 2),
        lambda r: r**4 / math.cos(r), 2),
    Fit("asin", "asin(t) = t + t^3 P(t^2)", (6, 13), 0, 0.5,
        series(lambda k: asin_coefficient(k + 1), 2), lambda t: t**2, 2),
    Fit("atan", "atan(t) = t + t^3 P(t^2)", (6, 13), 0, 0.5,
        series(lambda k: -alternating(k) * over(2 * k + 3), 2), lambda t: t**2, 2),
    Fit("erf", "erfc(x) = (1 - (x + x P(x)) / 8)^8", (8, 0), 0, 4,
        lambda x: -8 * math.expm1(math.log1p(-math.erf(x)) / 8) / x - 1,
        lambda x: x * math.pow(math.erfc(x), 7 / 8) / math.erf(x)),
    Fit("erf", "erf(x) = x + x P(x^2)", (0, 12), 0, 0.85,
        lambda x: ERF_SLOPE(x) - 1, lambda x: x / math.erf(x), 2),
    Fit("erfc", ERFC, (10, 0), -0.5, 0.272, erfc_slope, lambda u: u + 0.5),
    Fit("erfc", ERFC, (0, 24), -0.5, 0.402, erfc_slope, lambda u: u + 0.5),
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


def rounded(x: Decimal, bits: int) -> Decimal:
    exponent = math.frexp(x)[1] - bits
    return Decimal(math.ldexp(round(x / Decimal(2) ** exponent), exponent))


def solve(fit: Fit, terms: int, digits: int) -> list[float]:
    """Rounds one coefficient to its type at a time, so that the later ones make up for it.

    NumPy fits only corrections, to a residual that is taken in decimals, so its doubles suffice.
    """
    nodes = (1 - np.cos(np.pi * (np.arange(POINTS) + 0.5) / POINTS)) / 2
    points = [fit.low + (fit.high - fit.low) * float(node) for node in nodes]
    weight = np.array([fit.weight(x) for x in points])
    targets = [(Decimal(x) ** fit.power, Decimal(fit.exact(x))) for x in points]
    basis = np.vander(np.array(points) ** fit.power, terms, increasing=True) * weight[:, None]
    reach = np.abs(basis).max(axis=0)
    basis /= reach
    rough = np.linalg.lstsq(basis, np.array([float(y) for _, y in targets]) * weight, rcond=None)[0]
    coefficients = [Decimal(float(coefficient)) for coefficient in rough / reach]
    for term in range(terms):
        residual = np.array([float(y - horner(coefficients, x)) for x, y in targets]) * weight
        corrections = minimax(basis[:, term:], residual)
        for later, correction in enumerate(corrections / reach[term:], term):
            coefficients[later] += Decimal(float(correction))
        error = np.abs(residual - basis[:, term:] @ corrections).max()
        # Bits far below the fit's error are dropped, so that NumPy's own rounding does not show.
        useful = math.frexp(float(coefficients[term]) * reach[term] / error)[1] + 4
        coefficients[term] = rounded(coefficients[term], min(digits, max(useful, DIGITS[32])))
    return [float(coefficient) for coefficient in coefficients]


def literal(x: float, width: int) -> str:
    digits, exponent = x.hex().split("p")
    return f"{digits.rstrip('0').rstrip('.')}p{exponent}{'f' if width == 32 else ''}"


def print_fit(fit: Fit, terms: int, width: int) -> None:
    literals = [literal(x, width) for x in solve(fit, terms, DIGITS[width])]
    print(f"\n// {fit.formula} on [{fit.low:.3g}, {fit.high:.3g}]")
    print(f"static const {'float' if width == 32 else 'double'} {fit.name}_terms[] = {{")
    for start in range(0, len(literals), 4):
        print("    " + ", ".join(literals[start : start + 4]) + ",")
    print("};")


def main() -> None:
    print("// Written by fit.py, lowest degree first. Do not edit.")
    print("#ifndef ZM_SIMD_MATH_COEFFICIENTS_H\n#define ZM_SIMD_MATH_COEFFICIENTS_H\n")
    print("// clang-format off")
    for column, width in enumerate(DIGITS):
        print(f"\n#if LANE_BITS == {width}")
        for fit in FITS:
            if fit.terms[column]:
                print_fit(fit, fit.terms[column], width)
        print("\n#endif")
    print("\n// clang-format on\n\n#endif")


if __name__ == "__main__":
    main()
