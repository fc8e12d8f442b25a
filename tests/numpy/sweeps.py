"""Runs scans, groups and filters in the command and in NumPy, at sizes that take several slabs."""

import unittest

import numpy as np
from forms import NAMES, by_numpy, by_zipmap, samples


def running(ufunc):
    def scan(a, axis=None):
        return ufunc.accumulate(a.ravel() if axis is None else a, axis or 0)

    return scan


def segments(ufunc):
    def reduce(x, ids, count):
        if ufunc is np.add:
            start = x[:0].sum()
        else:
            ends = (np.iinfo(x.dtype).min, np.iinfo(x.dtype).max) if x.dtype.kind in "iu" else None
            start = x.dtype.type((ends or (-np.inf, np.inf))[ufunc is np.minimum])
        result = np.full((count, *x.shape[1:]), start)
        kept = (ids >= 0) & (ids.astype("i8") < count)
        ufunc.at(result, ids[kept], x[kept])
        return result

    return reduce


def bincount(ids, weights=None, *, length):
    return segments(np.add)(np.ones(len(ids), "i8") if weights is None else weights, ids, length)


def compress(mask, x, axis=None, size=None, fill_value=0):
    if axis is None:
        mask, x, axis = mask.ravel(), x.ravel(), 0
    size = x.shape[axis] if size is None else size
    chosen = np.compress(mask, x, axis)
    widths = [(0, 0)] * x.ndim
    widths[axis] = (0, size)
    return np.take(np.pad(chosen, widths, constant_values=fill_value), np.arange(size), axis)


NAMES |= {"cumsum": np.cumsum, "cumprod": np.cumprod, "bincount": bincount, "compress": compress}
NAMES |= {"cummin": running(np.minimum), "cummax": running(np.maximum)}
NAMES |= {"segment_sum": segments(np.add), "segment_min": segments(np.minimum)}
NAMES |= {"segment_max": segments(np.maximum)}

SHAPES = ["[150001]", "[3,50001]", "[50001,3]", "[3001,50]", "[31,5003]", "[700,7,29]"]
SHAPES += ["[2,3,30001]", "[5,9001,3]", "[3,120,400]", "[1,17]", "[0,3]"]

# The inputs are small whole numbers, so that each result is exact. {0} is each axis in turn.
ALONG_AXES = [
    "cumsum(x*x, axis={0}), cummin(x, axis={0}), cummax(x.T, axis={0}) - x.T",
    "cumsum(x[::-1], axis={0})[::-1] * 2, cumprod(1 - 2*(x > 7), axis={0})",
    "sum(cumsum(abs(x), axis={0}) < 9000, axis={0}), sum(cumsum(x, axis={0}) > 0)",
    "cumsum(cummax(roll(x, 1, {0}), axis={0}) - x, axis=0)[..., 1:]",
    "i = arange(x.shape[{0}]); compress(i*i % 7 < 3, x, {0}, fill_value=9)",
    "i = arange(x.shape[{0}]); compress(i % 5, x + 1, {0}, size=i.size // 2).T",
]
WHOLE = [
    "cumsum(x), x[x > 3], compress(x < 0, x)",
    "i = arange(x.shape[0]); x[i % 3 == 1], bincount(i*i % 300 - 9, length=257)",
    "g = arange(x.shape[0])**2 % 5; segment_sum(x*x, g, 4), segment_min(x, g, 6)",
    "y = reshape(x, -1); g = arange(y.size)**2 % 200003; segment_max(y, g, 200000)",
]

# fmt: off
JOBS = {
    "sampling": ("x:f64[4,50000] u:f64[4,1]", """e = exp(x - max(x, axis=1))
c = cumsum(e / sum(e, axis=1), axis=1); argmax(c > 1/(1 + exp(u)), axis=1)"""),
    "drawdown": ("x:f64[300000]", "p = cumprod(1 + x/1000); max(1 - p / cummax(p))"),
    "integral_image": ("x:u8[300,500]", "cumsum(cumsum(i32(x), axis=0), axis=1)"),
    "moving_sum": ("x:f64[100000]", "c = cumsum(x); c[50:] - c[:-50]"),
    "weighted_mean": ("x:f64[9000] w:f64[9000]", "cumsum(x*abs(w)) / cumsum(abs(w))"),
    "histogram": ("x:f32[300000]", "bincount(i32(x*64 + 128), length=257)"),
    "kmeans": ("p:f64[20000,3] c:f64[8,3]", """d = sum((p[:, None] - c)**2, axis=2, keepdims=False)
k = argmin(d, axis=1, keepdims=False)
segment_sum(p, k, c.shape[0]) / maximum(bincount(k, length=c.shape[0]), 1)[:, None]"""),
    "equalize": ("x:u8[200,300]", "cumsum(bincount(reshape(x, -1), length=256)) * 255 // x.size"),
    "complex": ("x:f64[9000,3] y:f64[9000,3]", """z = x + 1j*y; g = i32(abs(x[:, 0])*3)
cumsum(z, axis=0), cumprod(z/abs(z)), segment_sum(z, g, 5), z[x > 0], z[:, :0][g > 1]"""),
    "complex_filter": ("x:f64[9000]", "compress(x > 0, x*1j + 1, fill_value=2 - 1j)"),
    "nonzero": ("x:bool[100000]", "arange(x.size)[x]"),
}
# fmt: on


class Sweeps(unittest.TestCase):
    def compare(self, text, inputs, tolerance=0):
        with self.subTest(text, shapes=[(a.shape, a.dtype) for a in inputs.values()]):
            wanted = by_numpy(text, inputs)
            status, message, outputs = by_zipmap(text, inputs, len(wanted))
            self.assertEqual(status, 0, message)
            for ours, theirs in zip(outputs, wanted, strict=True):
                self.assertEqual((ours.shape, ours.dtype), (theirs.shape, theirs.dtype))
                np.testing.assert_allclose(ours, theirs, rtol=tolerance, atol=tolerance)

    def test_shapes(self):
        for number, shape in enumerate(SHAPES):
            dtype = ["i16", "f32", "i64", "i8", "f64"][number % 5]
            x = samples(f"x:i64{shape}")["x"]
            inputs = {"x": NAMES[dtype](x)}
            along = [text.format(axis) for text in ALONG_AXES for axis in range(x.ndim)]
            for text in along + WHOLE:
                self.compare(text, inputs)

    def test_jobs(self):
        for declarations, text in JOBS.values():
            self.compare(text, samples(declarations), tolerance=1e-10)


if __name__ == "__main__":
    # NumPy 1 otherwise gives an array of rank 0 another dtype beside a literal.
    if np.lib.NumpyVersion(np.__version__) < "2.0.0":
        np._set_promotion_state("weak")
    unittest.main()
