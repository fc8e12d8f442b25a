"""Compares printing, savetxt, .npy files and the command with a real NumPy.

ZIPMAP and NPY_FILTER name the programs. ROUNDS multiplies the number of random arrays.
"""

import io
import itertools
import os
import pickle
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

ROUNDS = int(os.environ.get("ROUNDS", "1"))
VERSION = np.lib.NumpyVersion(np.__version__)
FLOATS = ["f2", "f4", "f8"]
DTYPES = ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", *FLOATS]
SHAPES = [(), (0,), (2, 0, 3), (1,), (7,), (40,), (3, 1), (2, 19), (2, 3, 4), (2, 1, 2, 9)]
LARGE_SHAPES = [(1000,), (1001,), (6, 200), (7, 150), (200, 6), (11, 10, 10), (2,) * 11]


def npy(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, array, version)
    return stream.getvalue()


def run_filter(files, *words):
    command = [os.environ["NPY_FILTER"], *map(str, words)]
    return subprocess.run(command, input=b"".join(files), stdout=subprocess.PIPE, check=True).stdout


def texts(arrays, *words):
    return run_filter(map(npy, arrays), *words).decode().split("\f")[:-1]


def random_bits(random, dtype, shape):
    if dtype == "b1":
        return np.asarray(random.random(shape) < 0.5)
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.frombuffer(random.bytes(max(size, 8))[:size], dtype).reshape(shape)


def random_values(random, dtype, shape):
    """Values of many kinds: any bits, one scale or several, few decimals, and special ones."""
    if dtype == "b1" or random.random() < 0.15:
        return random_bits(random, dtype, shape)
    if dtype not in FLOATS:
        shift = random.integers(8 * np.dtype(dtype).itemsize, dtype=dtype)
        return np.asarray(random_bits(random, dtype, shape) >> shift)
    spread = random.choice([0, 0.5, 3, 5])
    values = 10 ** (random.uniform(-6, 9) + random.uniform(0, spread, shape))
    if random.random() < 0.5:
        values = np.round(values, random.integers(-1, 6))
    values = values * random.choice([1, random.choice([1, -1])], shape)
    special = random.choice([0.0, -0.0, np.nan, np.inf, -np.inf], shape)
    chosen = random.random(shape) < random.choice([0, 0, 0.2, 1])
    return np.where(chosen, special, values).astype(dtype)


def depends_on_version(array):
    """NumPy 2.3 turns to exponents sooner for narrow floats, and 2.0 compares in their dtype."""
    if VERSION >= "2.3.0" or array.dtype.char not in "ef":
        return False
    size = np.abs(array[np.isfinite(array)])
    start, end = 10 ** np.finfo(array.dtype).precision, 1e8 if array.ndim else 1e16
    wide = size.astype("f8")
    return np.any((wide >= start) & (wide < end) | (size == array.dtype.type(1e-4)))


class Printing(unittest.TestCase):
    def compare(self, arrays, precision=8, linewidth=75, threshold=1000, edgeitems=3, suppress=0):
        arrays = [array for array in arrays if not depends_on_version(array)]
        self.assertTrue(arrays)
        printed = texts(arrays, "print", precision or -1, linewidth, threshold, edgeitems, suppress)
        with np.printoptions(precision, threshold, edgeitems, linewidth, bool(suppress)):
            for array, text in zip(arrays, printed, strict=True):
                self.assertEqual(text, str(array) + "\n", array.dtype)

    def test_default_options(self):
        random = np.random.default_rng(1)
        cases = [*itertools.product(DTYPES + FLOATS * 8, SHAPES + LARGE_SHAPES[1:])]
        cases += [(dtype, LARGE_SHAPES[0]) for dtype in DTYPES]
        for _ in range(ROUNDS):
            self.compare([random_values(random, *case) for case in cases])

    def test_other_options(self):
        random = np.random.default_rng(2)
        for _ in range(30 * ROUNDS):
            cases = itertools.product(["b1", "i2", *FLOATS], SHAPES)
            options = random.integers([0, 1, 1, 1, 0], [22, 100, 50, 5, 2]).tolist()
            self.compare([random_values(random, *case) for case in cases], *options)

    def test_shortest_digits(self):
        powers = [np.ldexp(1.0, np.arange(-1074, 1024)), 10.0 ** np.arange(-323, 309)]
        powers += [values.astype("f4") for values in powers]
        halves = np.arange(0, 0x7C00, 1 if ROUNDS > 1 else 8, dtype="u2").view("f2")
        for values in [halves, *powers, *(np.nextafter(p, p.dtype.type(0)) for p in powers)]:
            values = np.unique(values)
            self.compare(map(np.array, values))
            self.compare(np.stack([values, np.roll(values, 1)], axis=1), precision=20)


class Savetxt(unittest.TestCase):
    def test_reads_back_exactly(self):
        random = np.random.default_rng(3)
        arrays = [random_bits(random, dtype, (100 * ROUNDS, 7)) for dtype in DTYPES]
        for array, text in zip(arrays, texts(arrays, "savetxt", 0), strict=True):
            for dtype in {array.dtype.str, "f8" if array.dtype.kind == "f" else array.dtype.str}:
                back = np.loadtxt(io.StringIO(text), dtype)
                np.testing.assert_array_equal(back, array.astype(dtype))

    def test_integers_as_numpy_writes_them(self):
        array = np.array([[-2.7, -0.5, 1e300], [2.5, 0.0, 65504]])
        stream = io.StringIO()
        np.savetxt(stream, array, fmt="%d")
        self.assertEqual(texts([array], "savetxt", 2), [stream.getvalue()])


class Npy(unittest.TestCase):
    def assert_same_file(self, ours, array):
        back = np.load(io.BytesIO(ours))
        self.assertEqual((back.dtype, back.shape), (array.dtype, array.shape))
        self.assertEqual(back.tobytes(), array.tobytes())
        if VERSION >= "1.24.0":  # earlier ones pad the header less
            self.assertEqual(ours, npy(array))

    def test_every_form_comes_back_as_numpy_saves_it(self):
        random = np.random.default_rng(4)
        files, arrays = [], []
        shapes = [*SHAPES, (1,) * 15 + (2,), (10**15, 0)]
        for dtype, shape, layout in itertools.product(DTYPES, shapes, "CF"):
            array = random_bits(random, dtype, shape).copy(layout)
            for order, major in itertools.product("<>", (1, 2, 3)):
                files.append(npy(array.astype(order + dtype), (major, 0)))
                arrays.append(array)
        stream = io.BytesIO(run_filter(files, "copy"))
        for array in arrays:
            start = stream.tell()
            np.load(stream)
            self.assert_same_file(stream.getbuffer()[start : stream.tell()].tobytes(), array)

    def test_strided_tensors(self):
        random = np.random.default_rng(5)
        for dtype, shape in itertools.product(["b1", "i2", "f4", "u8"], [(5, 3, 2), (701, 803)]):
            array = random_bits(random, dtype, shape).copy("F")
            self.assert_same_file(run_filter([npy(array)], "flip"), np.flip(array).copy("C"))

    def test_bf16_is_two_opaque_bytes(self):
        bits = np.array([0x3FC0, 0xC010, 0x7F80], "u2")
        self.assertEqual(texts([bits.view("V2")], "print", *[0] * 5), ["[ 1.5  -2.25   inf]\n"])
        back = np.load(io.BytesIO(run_filter([npy(bits.view("V2"))], "copy")))
        np.testing.assert_array_equal(back.view("u2"), bits)


class CommandCase(unittest.TestCase):
    def setUp(self):
        self.program = os.environ["ZIPMAP"]
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def zipmap(self, *words):
        command = [self.program, *words]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)


class Command(CommandCase):
    def test_eval(self):
        random = np.random.default_rng(6)
        x, y = random.normal(size=(300, 500)).astype(">f4").copy("F"), np.arange(500, dtype="i2")
        np.save(self.folder / "x.npy", x)
        np.save(self.folder / "y.npy", y)
        words = ["eval", "-x*k + y, argmax(x, axis=1)", "x=x.npy", "y=y.npy", "k=0.25"]
        wanted = [-x * 0.25 + y, np.argmax(x, axis=1)[:, None]]
        self.assertEqual(self.zipmap(*words).stdout, "".join(f"{array}\n" for array in wanted))
        self.assertEqual(self.zipmap(*words, "-o", "x.npy", "-o", "y.npy").returncode, 0)
        for name, array in zip(["x.npy", "y.npy"], wanted, strict=True):
            self.assertEqual(np.load(self.folder / name).dtype, array.dtype)
            np.testing.assert_array_equal(np.load(self.folder / name), array)

    def test_refusals_name_the_file_and_the_cause(self):
        files = {
            "pickled": npy(np.array([{}, None])),
            "structured": npy(np.zeros(2, [("a", "f4"), ("b", "i4")])),
            "complex": npy(np.zeros(2, np.clongdouble)),
            "strings": npy(np.array(["a"])),
            "dates": npy(np.zeros(2, "M8[s]")),
            "truncated": npy(np.zeros(9))[:-1],
            "a pickle": pickle.dumps(np.zeros(3)),
            "rank": npy(np.zeros((1,) * 17)),
        }
        for cause, content in files.items():
            (self.folder / "bad.npy").write_bytes(content)
            done = self.zipmap("eval", "x", "x=bad.npy")
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stderr, f"^zipmap: bad.npy: .*{cause}")


if __name__ == "__main__":
    np.seterr(all="ignore")
    unittest.main()
