"""Compares complex numbers with NumPy's: functions, reductions, views, files and printing.

ZIPMAP names the command.
"""

import io
import itertools
import tempfile
import unittest
import warnings

import numpy as np
from vocabulary import NAMES, by_zipmap, command

DTYPES = ["c8", "c16"]
SPECIAL = [0.0, -0.0, 0.5, -0.5, 1, -1, 3, -3, np.inf, -np.inf, np.nan]

# NumPy leaves these to the C library, which follows Annex G.
STANDARD = ["sqrt", "exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh"]
STANDARD += ["arc" + name for name in STANDARD[3:]]


def pair(real, imag):
    real, imag = np.broadcast_arrays(real, imag)
    z = np.empty(real.shape, np.result_type(real.dtype, imag.dtype, "c8"))
    z.real, z.imag = real, imag
    return z


def drawn(shape, dtype, seed=0):
    return pair(*np.random.default_rng(seed).normal(0, 2, (2, *shape))).astype(dtype)


def special(dtype):
    return pair(*np.array(list(itertools.product(SPECIAL, SPECIAL))).T).astype(dtype)


class Complex(unittest.TestCase):
    def setUp(self):
        warnings.simplefilter("ignore")

    def agree(self, text, spelled=None, signs=False, **inputs):
        """Compares part by part. With `signs`, also the signs of zeros."""
        wanted = np.asarray(eval(spelled or text, NAMES | {"complex": pair} | inputs))
        given = by_zipmap(text, **inputs)
        self.assertEqual((given.shape, given.dtype), (wanted.shape, wanted.dtype), text)
        error = 2e-5 if wanted.dtype in ("c8", "f4") else 1e-13
        allowed = error * np.nan_to_num(abs(wanted * 1.0), posinf=1)
        wrong = np.zeros(wanted.shape, bool)
        for a, b in [(given.real, wanted.real), (given.imag, wanted.imag)]:
            if signs:  # which C leaves open beside a NaN, and where neither part of z is finite
                z = inputs["z"]
                fixed = ~np.isnan(wanted) & (np.isfinite(z.real) | np.isfinite(z.imag))
                wrong |= fixed & (np.signbit(a) != np.signbit(b))
                a, b = abs(a), abs(b)
            wrong |= ~((a == b) | np.isnan(a) & np.isnan(b) | (abs(a * 1.0 - b) <= allowed))
        at = [np.broadcast_to(x, wrong.shape)[wrong] for x in inputs.values()] if signs else ""
        self.assertFalse(wrong.any(), f"{text} at {at}: {given[wrong]}, not {wanted[wrong]}")

    def test_functions_on_random_values(self):
        others = "abs angle conj conjugate real imag exp2 expm1 log2 log10 log1p square rint"
        for dtype in DTYPES:
            z, w = drawn((200,), dtype), drawn((200,), dtype, 1)
            for name in STANDARD + others.split():
                self.agree(f"{name}(z)", z=z)
            for text in [
                "z + w",
                "z - w",
                "z*w",
                "z/w",
                "z**w",
                "-z",
                "2**z",
                "angle(z, deg=True)",
            ]:
                self.agree(text, z=z, w=w)
            for exponent in [0, 1, 2, 3, -1, -2, 7, 0.5, 1.5, 2j]:
                self.agree(f"z**{exponent}", z=z)
            self.agree("round(z, 2)", z=z)
            self.agree("sign(z)", "z/abs(z)", z=z)
            self.agree("rsqrt(z)", "1/sqrt(z)", z=z)
            self.agree("fma(z, w, 2)", "z*w + 2", z=z, w=w)

    def test_functions_on_special_values(self):
        exact = "abs angle conj isnan isinf isfinite logical_not nan_to_num log2 log10 log1p"
        for dtype in DTYPES:
            z = special(dtype)
            for name in STANDARD + exact.split():
                with self.subTest(name):
                    self.agree(f"{name}(z)", signs=True, z=z)
            for name in ["exp2", "expm1"]:
                self.agree(f"{name}(z)", z=z[np.isfinite(z)])

    def test_operators_on_special_values(self):
        texts = ["z + w", "z - w", "z*w", "z/w", "z == w", "z != w", "where(z, z, w)"]
        texts += ["z + w.real", "w.real - z", "z*w.real", "z/w.real", "logical_xor(z, w)"]
        for dtype, text in itertools.product(DTYPES, texts):
            with self.subTest(text):
                self.agree(text, signs=True, z=special(dtype)[:, None], w=special(dtype))

    def test_signs_and_powers_of_special_values(self):
        inf, nan = np.inf, np.nan
        z = pair([0, inf, 2, inf, nan, -inf], [0, 2, -inf, inf, 1, nan])
        wanted = pair([0, 1, 0, nan, nan, -1], [0, 0, -1, nan, nan, 0])
        np.testing.assert_array_equal(by_zipmap("sign(z)", z=z).view("f8"), wanted.view("f8"))
        z, w = pair([0, 0, 0, nan, 1], [0, 0, 0, 1, 0]), pair([0, 2, -1, 0, 3], [0, 0, 0, 0, 4])
        np.testing.assert_array_equal(by_zipmap("z**w", z=z, w=w), [1, 0, nan, 1, 1])

    def test_reductions(self):
        names = "sum mean prod var std any all nansum nanmean nanvar nanstd count_nonzero"
        for dtype, name, axis in itertools.product(DTYPES, names.split(), [0, 1]):
            z = drawn((3, 40), dtype)
            if name.startswith("nan"):
                z[1, 2], z[2, 5] = complex(1, np.nan), complex(np.nan, 1)
            self.agree(f"{name}(z, axis={axis}, keepdims=True)", z=z)
        z = drawn((30, 20), "c16")
        self.agree("std(z, ddof=1, keepdims=False)", z=z)
        self.agree("z - mean(z, axis=1, keepdims=True)", z=z)
        self.agree("sum(complex(z.real, 1), axis=0, keepdims=True)", z=z)
        self.agree("prod(z[:0], axis=0, keepdims=True)", z=z)

    def test_products_of_short_numbers_are_exact(self):
        whole = pair(*np.random.default_rng(1).integers(-6, 7, (2, 500, 12)) * 1.0)
        for z in [whole, whole / 4, whole[:, :6].astype("c8"), np.full((1, 4001), 1j)]:
            np.testing.assert_array_equal(by_zipmap("prod(z, axis=1)", z=z)[:, 0], z.prod(axis=1))

    def test_a_product_does_not_overflow_on_the_way(self):
        z = np.repeat([3e200 + 4e200j, 1 / (3e200 + 4e200j)], 50)
        np.testing.assert_allclose(by_zipmap("prod(z)", z=z), 1, rtol=1e-13)

    def test_views_and_joins(self):
        texts = [
            "z[1:, ::-2] * z[:-1, ::2]",
            "z.T[None] + 1",
            "reshape(z.T, (4, -1))",
            "reshape(x, z.shape) * z.shape[0]",
            "concatenate((z, x, 2j*x), axis=1)",
            "stack((z, conj(z)), axis=-1)",
            "complex(roll(x, 1, 0), roll(x, -2, 1))",
            "complex(x[0], x[:, :1]).real",
            "(x[0] + 2j)[::2].imag",
            "diff(z, 2, axis=0)",
            "pad(z, 1)",
            "pad(z, (1, 2), constant_values=(1j, 3))",
            "pad(z, 2, mode='reflect')",
            "broadcast_to(z[0], (2, 8))",
            "zeros_like(z) + ones_like(x, dtype=complex64)",
        ]
        for dtype, text in itertools.product(DTYPES, texts):
            z = drawn((5, 8), dtype)
            self.agree(text, z=z, x=z.real * 2)

    def test_indexing_by_values(self):
        texts = ["z[i]", "z[:, i]", "z[i, i[::-1]]", "(z*z)[i].T", "conj(z.T)[i]", "z[i].imag"]
        texts += ["take(z, 9*i, mode='wrap')", "take_along_axis(z, i[:5, None], axis=1)"]
        for dtype, text in itertools.product(DTYPES, texts):
            self.agree(text, z=drawn((5, 8), dtype), i=np.arange(70) * 7 % 10 - 5)

    def test_scans_groups_and_filters(self):
        for dtype in DTYPES:
            z, i = drawn((70, 6), dtype) / 2, np.arange(70) % 3
            for text in [
                "cumsum(z)",
                "cumsum(z*z, axis=0)",
                "cumprod(z[:9], axis=1)",
                "cumsum(z, 1).imag",
            ]:
                self.agree(text, z=z)
            self.agree("cumprod(z, axis=0)", z=z.round()[:8])
            for text in [
                "z[z.real > 0]",
                "z[i > 0]",
                "z[i > 0].imag",
                "(z*z).T[z[0].imag > 0]",
                "z[i > 5]",
                "z[:0][i[:0] > 0]",
            ]:
                self.agree(text, z=z, i=i)
            self.agree(
                "segment_sum(z, i, 3)",
                "stack([z[0::3].sum(0), z[1::3].sum(0), z[2::3].sum(0)])",
                z=z,
                i=i,
            )
            self.agree(
                "compress(i, z, axis=0, size=47, fill_value=2j)",
                "pad(z[i > 0], ((0, 1), (0, 0)), constant_values=2j)",
                z=z,
                i=i,
            )

    def test_files(self):
        z = drawn((3, 4), "c16")
        for saved in [z, z.T, z.astype(">c8"), z.astype(">c16"), z[0, 0], z[:0]]:
            np.testing.assert_array_equal(by_zipmap("z", z=saved), saved)
        with tempfile.TemporaryDirectory() as folder:
            np.save(f"{folder}/z.npy", z)
            command("z", f"z={folder}/z.npy", "-o", f"{folder}/z.csv")
            np.testing.assert_array_equal(np.loadtxt(f"{folder}/z.csv", complex, delimiter=","), z)

    def test_printing(self):
        z = drawn((4, 7), "c16")
        arrays = [z, z.astype("c8"), z.round(1), pair(z.real * 1e-9, z.imag.round())]
        arrays += [special("c8"), drawn((40, 40), "c8").round(2)]
        scalars = [2j, -2j, 1 + 0j, 0.1 - 1e20j, complex(np.nan, np.inf), complex(1, np.nan), 0j]
        for value in arrays + [np.array(scalar) for scalar in scalars]:
            with tempfile.NamedTemporaryFile(suffix=".npy") as file:
                np.save(file.name, value)
                self.assertEqual(command("z", f"z={file.name}").stdout.decode(), f"{value}\n")

    def test_numbers_on_the_command_line(self):
        for text in ["1+2j", "-2.5j", "(1e3-1e-3j)", "1 - 0J", "inf+nanj", "3j\r"]:
            given = np.load(io.BytesIO(command("z", f"z={text}", "-o", "-").stdout))
            self.assertEqual(str(given), str(complex(text.replace(" ", ""))))
        self.assertEqual(command("f32(1)*z", "z=0.1+2j").stdout, b"(0.1+2j)\n")
        for text in ["1+2", "j", "(1+2j", "1+2jj"]:
            self.assertEqual(command("z", f"z={text}").returncode, 1, text)


if __name__ == "__main__":
    unittest.main()
