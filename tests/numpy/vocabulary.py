"""Compares the statistics, NumPy's other functions and names, and the hints, with NumPy itself.

ZIPMAP names the command.
"""

import functools
import io
import os
import re
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

import numpy as np

ADVICE = Path(__file__).resolve().parents[2] / "src/expr/advice.c"
SPECIAL = [np.nan, np.inf, -np.inf, 0.0, -0.0, 0.5, 1.5, 2.5, -2.5, 1e30]


def command(text, *arguments):
    words = [os.environ["ZIPMAP"], "eval", text, *arguments]
    return subprocess.run(words, capture_output=True, check=False)


def by_zipmap(text, **inputs):
    with tempfile.TemporaryDirectory() as folder:
        for name, value in inputs.items():
            np.save(f"{folder}/{name}.npy", value)
        done = command(text, *(f"{name}={folder}/{name}.npy" for name in inputs), "-o", "-")
    if done.returncode:
        raise ValueError(f"{text}: {done.stderr.decode()}")
    return np.load(io.BytesIO(done.stdout))


def logsumexp(x, **keywords):
    return np.logaddexp.reduce(x if x.dtype.kind == "f" else x.astype("f8"), **keywords)


def softmax(x, axis):
    return np.exp(x - logsumexp(x, axis=axis, keepdims=True))


NAMES = {name: getattr(np, name) for name in dir(np) if not name.startswith("_")} | {
    "logsumexp": lambda x, axis=None, keepdims=False: logsumexp(x, axis=axis, keepdims=keepdims),
    "round": np.around,
    "bitwise_invert": np.invert,
    "bitwise_left_shift": np.left_shift,
    "bitwise_right_shift": np.right_shift,
}

# What other libraries mean by the names that have a hint, and what NumPy 2 does.
ELSEWHERE = {
    "ln": np.log,
    "expf": np.exp,
    "logf": np.log,
    "sqrtf": np.sqrt,
    "powf": np.power,
    "clamp": np.clip,
    "expit": lambda x: 1 / (1 + np.exp(-x)),
    "relu": functools.partial(np.maximum, 0),
    "softmax": softmax,
    "float": np.float64,
    "int": np.int64,
    "astype": lambda x, dtype: x.astype(dtype),
    "range": lambda n: np.array(range(n)),
    "unsqueeze": np.expand_dims,
    "flatten": np.ravel,
    "view": lambda x, *shape: x.reshape(shape),
    "cat": np.concatenate,
    "concat": np.concatenate,
    "permute": np.transpose,
    "norm": np.linalg.norm,
}


def samples(shape):
    """Ordinary values of each kind, and floats with special values among them."""
    random = np.random.default_rng(14)
    for code in ["f4", "f8"]:
        x = (random.normal(3, 20, shape)).astype(code)
        yield x.copy()
        x.flat[random.choice(x.size, x.size // 9)] = np.nan
        x[0] = x[:, 1] = np.nan
        yield x.copy()
        x.flat[random.choice(x.size, len(SPECIAL), replace=False)] = SPECIAL
        yield x
    for code in ["u1", "i2", "i8"]:
        yield random.integers(0, 120, shape).astype(code)


class Vocabulary(unittest.TestCase):
    def setUp(self):
        warnings.simplefilter("ignore")

    def agree(self, text, spelled=None, names=NAMES, **inputs):
        wanted = np.asarray(eval(spelled or text, names | inputs))
        given = by_zipmap(text, **inputs)
        context = f"{text} on {[str(value.dtype) for value in inputs.values()]}"
        self.assertEqual((given.shape, given.dtype), (wanted.shape, wanted.dtype), context)
        error = 1e-4 if wanted.dtype == "f4" else 1e-12
        np.testing.assert_allclose(given, wanted, rtol=error, atol=error, err_msg=context)

    def test_statistics(self):
        plain = ["nansum", "nanmean", "nanmin", "nanmax", "count_nonzero", "logsumexp"]
        plain += ["amin", "amax"]
        spreads = ["var", "std", "nanvar", "nanstd"]
        calls = [(name, "") for name in plain + spreads] + [(name, ", ddof=1") for name in spreads]
        for x in samples((13, 40)):
            for name, ddof in calls:
                for axis, keepdims in [("0", True), ("-1", False), ("None", True)]:
                    self.agree(f"{name}(x, axis={axis}{ddof}, keepdims={keepdims})", x=x)

    def test_statistics_of_little_or_nothing(self):
        for length in range(3):
            x = np.arange(2.0 * length).reshape(2, length)
            for name in ["var", "nanvar", "std"]:
                self.agree(f"{name}(x, axis=1, ddof=2, keepdims=True)", x=x)
            for name in ["var", "nansum", "nanmean", "nanstd", "count_nonzero", "logsumexp"]:
                self.agree(f"{name}(x, axis=1, keepdims=True)", x=x)
        self.assertRaisesRegex(ValueError, "nothing", by_zipmap, "nanmax(x)", x=np.zeros(0))

    def test_functions(self):
        texts = """round(x); round(x, 1); around(x, decimals=-1); nan_to_num(x); copy(x)
            positive(x)
            nan_to_num(x, nan=7, posinf=None, neginf=-3); ones_like(x); zeros_like(x, dtype=int16)
            clip(x, None, 9); clip(x, 2, None); clip(x, a_max=5, a_min=1); absolute(x); mod(x, 7)"""
        for x in samples((5, 40)):
            for text in re.split(r"[;\n] *", texts):
                self.agree(text, x=x)
            self.agree("1 < x <= 30 != x", "(1 < x) & (x <= 30) & (30 != x)", x=x)

    def test_other_names(self):
        x = np.array([*SPECIAL, 0.3, -0.9])
        for name in ["arcsin", "arccos", "arctan", "arcsinh", "arccosh", "arctanh", "fabs", "fix"]:
            self.agree(f"{name}(x)", x=x)
        self.agree("arctan2(x, y) + true_divide(x, y)", x=x, y=x[::-1].copy())
        i = np.arange(-5, 9, dtype="i4")
        self.agree("bitwise_not(i) * bitwise_invert(i)", i=i)
        self.agree("bitwise_left_shift(i, 3) + bitwise_right_shift(i, 1)", i=i)
        self.agree("fabs(i)", i=i)

    def test_each_hint_gives_what_it_replaces(self):
        table = ADVICE.read_text().partition("advice functions[]")[2].partition("};")[0]
        habits = re.findall(r'\{"(\w+)",', table)
        self.assertGreater(len(habits), 30)
        random = np.random.default_rng(14)
        x, y = random.normal(size=(2, 4, 6))
        for habit in habits:
            message = command(f"{habit}(1)").stderr.decode()
            hint = re.search(r"write (.*) for (.*?)( of matrices)?$", message.strip())
            self.assertIsNotNone(hint, message)
            self.agree(hint[1], hint[2], NAMES | ELSEWHERE, x=x, y=y)


if __name__ == "__main__":
    unittest.main()
