import collections
import dataclasses
import inspect
import itertools
import math
import pickle
import re

import cases
import numpy as np
import pytest
from support import IS_NUMPY_2, assert_same, function_of, random
from zipmap import TraceError, fuse

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

ALL = cases.ELEMENTWISE + cases.REDUCTIONS + cases.LAYOUTS + cases.ALONG_ROWS + cases.ANYWHERE
ALL += cases.COMPLEX + cases.GATHERS
DTYPES = ["?", "i1", "u1", "i4", "u8", "i8", "f2", "f4", "f8", "c8", "c16"]
LACKING = {"matmul", "matvec", "vecmat", "vecdot", "frexp", "ldexp", "modf", "spacing"}
LACKING |= {"gcd", "lcm", "isnat", "logaddexp2"}
REAL_ONLY = {"less", "less_equal", "greater", "greater_equal", "minimum", "maximum", "fmin", "fmax"}
UFUNCS = {f.__name__: f for f in vars(np).values() if isinstance(f, np.ufunc)}


def assert_as_numpy(function, *args, **kwargs):
    assert_same(fuse(function)(*args, **kwargs), function(*args, **kwargs))


@pytest.mark.parametrize("dtype", ["f4", "f8", "i4"])
@pytest.mark.parametrize("source", ALL)
def test_results_are_numpys(source, dtype):
    x, y, v = random((6, 8), dtype, 1), random((8, 6), dtype, 2).T, random(8, dtype, 3)
    if dtype == "i4" and ("z -= z.mean()" in source or (not IS_NUMPY_2 and ".sum(0) +" in source)):
        return  # NumPy refuses the first, and NumPy 1 picks the dtype of the second by value
    assert_as_numpy(function_of(source, "x, y, v, i"), x, y, v, np.array([3, 0, 5, 5, 1, 2]))


@pytest.mark.parametrize("name", sorted(UFUNCS.keys() - LACKING))
def test_each_ufunc_has_numpys_dtypes(name):
    ufunc, compared = UFUNCS[name], 0
    for dtypes in itertools.product(DTYPES, repeat=ufunc.nin):
        operands = [random(12, dtype, seed) for seed, dtype in enumerate(dtypes)]
        if name in REAL_ONLY and any(x.dtype.kind == "c" for x in operands):
            with pytest.raises(TypeError):
                fuse(ufunc)(*operands)
            continue
        if name in ("power", "float_power", "reciprocal"):
            operands[-1] = np.maximum(operands[-1], operands[-1].dtype.type(1))
        try:
            expected = ufunc(*operands)
        except TypeError:
            with pytest.raises(TypeError):
                fuse(ufunc)(*operands)
        else:
            assert_same(fuse(ufunc)(*operands), expected)
            compared += 1
    assert compared


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("number", [True, 3, 0.1, 2j, np.float32(0.1), np.float64(0.1)])
def test_numbers_as_literals_and_as_arguments(dtype, number):
    x = random(12, dtype)
    for source in ("x * a", "a / x", "x == a", "np.where(abs(x) > 1, x, a)", "x[0] * (a * 2.0)"):
        function = function_of(source, "x, a")
        assert_as_numpy(function, x, number)
        assert_as_numpy(lambda x, function=function: function(x, number), x)


def test_a_reduced_integer_does_not_wrap_beside_a_narrow_one():
    x = np.full(300, 200, "u1")
    assert fuse(lambda x: x + x.sum())(x).tolist() == [60200] * 300


def test_an_index_out_of_range_gives_a_fill_unless_it_is_known():
    x = np.arange(3.0)
    assert_same(fuse(lambda x, i: x[i])(x, np.array([-1, 3])), np.array([2, np.nan]))
    with pytest.raises(IndexError):
        fuse(lambda x: x[[-1, 3]])(x)


def test_a_mask_chooses_a_result():
    assert_as_numpy(lambda x: (x[x > 0], x[x.sum(1) > 0], x + 1), random((6, 8)))


@pytest.mark.parametrize("stray", [-1, 3])
def test_bincount_drops_no_id_in_silence(stray):
    fused = fuse(lambda i: np.bincount(i, minlength=3) + np.bincount(i // 4 + 1, minlength=3))
    assert fused(np.int8([0, 2])).tolist() == [1, 2, 1]
    with pytest.raises(ValueError, match="minlength"):
        fused(np.int8([0, stray]))


def counted(function):
    """The fused function, and a list that grows with each trace."""
    traces = []
    return fuse(lambda *args, **kwargs: traces.append(0) or function(*args, **kwargs)), traces


def test_a_float_may_change_without_a_new_trace():
    def step(x, rate, decay=0.5):
        rate *= 1 - decay
        return x - rate * x if isinstance(rate, float) and isinstance(x, np.ndarray) else None

    fused, traces = counted(step)
    x = random(5, "f4")
    for rate in (0.1, 0.2, 0.3):
        assert_same(fused(x, rate, decay=rate), step(x, rate, rate))
    assert len(traces) == 1


def test_a_float_whose_value_is_needed_becomes_a_constant():
    def f(x, a, b):
        return x * math.copysign(2, a) if a <= 0 or b > 1 else x + b

    fused, x = fuse(f), random(5)
    for a, b in [(-1.0, 0.0), (0.0, 0.0), (-0.0, 0.0), (1.0, 2.0), (1.0, 0.5), (-1.0, 0.5)] * 2:
        assert_same(fused(x, a, b), f(x, a, b))


@pytest.mark.parametrize(
    "source", ["round(a, 1)", "math.trunc(a)", "a.is_integer()", "len(f'{a}')", "float(f'{a:.1f}')"]
)
def test_a_float_is_still_one_to_pythons_functions(source):
    function = eval(f"lambda x, a: x * {source}", {"math": math})
    fused, x = fuse(function), random(3)
    for a in (2.0, 1.26):
        assert_same(fused(x, a), function(x, a))


def test_each_other_argument_picks_a_kernel():
    def f(x, a=0, b=0, axis=None, dtype="f8"):
        return ((x > 0) + a + b * 2).sum(axis).astype(dtype), (x > 0) + a

    fused, x = fuse(f), random((3, 4))
    calls = [((x, 1), {}), ((x, True), {}), ((x, x, 1), {}), ((x, 1, x), {}), ((x[1:],), {})]
    calls += [((x,), {"a": x}), ((x,), {"b": x}), ((), {"b": x, "x": -x})]
    calls += [((x,), {"axis": axis}) for axis in (0, 1, (0,), (0, 1))]
    calls += [((x,), {"dtype": dtype}) for dtype in (np.float32, np.dtype("i2"), int)]
    for args, kwargs in calls * 2:
        assert_same(fused(*args, **kwargs), f(*args, **kwargs))


def test_nested_arguments_and_results():
    Pair = collections.namedtuple("Pair", "low high")

    def f(x, layers):
        for layer in layers:
            x = x * layer["scale"] + layer["shift"]
        return Pair(x.min(), x.max())

    fused, traces = counted(f)
    for seed in range(3):
        layers = [{"scale": random(4, seed=seed), "shift": seed / 2}] * 2
        assert_same(fused(random(4), layers), f(random(4), layers))
    assert len(traces) == 1


def test_a_captured_array_is_read_at_each_call():
    weights = np.ones(3)
    fused = fuse(lambda x: sum(x * weights for _ in range(100)))
    assert fused(2.0).tolist() == [200] * 3
    weights[1] = 3
    assert fused(2.0).tolist() == [200, 600, 200]


def test_a_long_chain():
    def iterate(x):
        for _ in range(1500):
            x = x + 1
        return x

    assert_as_numpy(iterate, np.arange(3))


def test_the_cache_is_bounded():
    fused, traces = counted(lambda x: x + 1)
    for length in [*range(129), 128, 1, 0]:
        fused(np.ones(length))
    assert len(traces) == 130


@fuse
def double(x):
    """Twice x."""
    return 2 * x


class Scaler:
    factor = 3

    @fuse(threads=1)
    def scale(self, x):
        return double(x) * self.factor


def test_it_is_still_an_ordinary_function():
    assert (double.__doc__, str(inspect.signature(double))) == ("Twice x.", "(x)")
    assert pickle.loads(pickle.dumps(double)) is double
    assert Scaler().scale(np.arange(2)).tolist() == [0, 6]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x if x.sum() > 0 else -x", "`if`"),
        ("max(x, 0)", "np.maximum"),
        ("x * float(x.sum())", "float()"),
        ("x * round(x.sum(), 2)", "round()"),
        ("np.dot(x, x)", "matrix product"),
        ("np.bincount(x.argmax(0))", "minlength"),
        ("x.astype(object)", "a cast to object"),
        ("x * np.longdouble(2)", "a number of float128"),
        ("np.sort(x)", "np.sort"),
        ("np.linalg.inv(x)", "np.linalg.inv"),
        ("x @ x", "matmul"),
        ("np.gcd(x.argmax(), 2)", "np.gcd"),
        ("np.add.outer(x, x)", "np.add.outer"),
        ("np.subtract.reduce(x)", "np.subtract.reduce"),
        ("x.tolist()", "tolist"),
        ("np.asarray(x)", "np.asarray"),
        ("np.sum(x, where=x > 0)", "'where'"),
        ("np.exp(x, where=x > 0)", "'where'"),
        ("x.reshape(-1, order='F')", "'order'"),
        ("np.pad(x, 1, mode='mean')", "mode='mean'"),
        ("np.where(x > 0)", "one argument"),
        ("x[: x.argmax()]", "a bound"),
        ("x[x > 0].sum()", "x[mask]"),
        ("x += 1; x", "the argument x"),
        ("x[0][1:] = 1; x", "the argument x"),
        ("z = np.zeros((3, 3)); z += x; z", "ordinary array"),
        ("z = np.zeros((3, 3)); z[:] = x; z", "ordinary array"),
        ("z = x * 1; t = z.T; z += 1; t", "has since changed"),
        ("z = x * 1; t = z.T; t += 1; z", "not a slice"),
        ("z = x * 1; z[::2] = 0; z", "with a step"),
        ("None", "must return an array"),
        ("{1, x.size}", "a result of <class 'set'>"),
    ],
)
def test_what_cannot_be_traced_is_named(source, message):
    with pytest.raises(TraceError, match=re.escape(message)):
        fuse(function_of(source, "x"))(random((3, 3)))


@pytest.mark.parametrize(
    "source",
    [
        "x + x[:2]",
        "x[3]",
        "x[0, 0, 0]",
        "x.sum(2)",
        "x.reshape(2)",
        "x[:0].max()",
        "~x",
        "np.dot(x, x[0, :1])",
        "x.astype(int, casting='safe')",
    ],
)
def test_a_mistake_raises_what_numpy_does(source):
    function, x = function_of(source, "x"), random((3, 3))
    with pytest.raises(Exception) as expected:
        function(x)
    with pytest.raises(expected.type):
        fuse(function)(x)


def test_an_array_with_other_rules_is_refused():
    masked = np.ma.array([1.0, 2.0], mask=[0, 1])
    with pytest.raises(TraceError, match="MaskedArray"):
        double(masked)
    with pytest.raises(TypeError, match="MaskedArray"):
        fuse(lambda x: x + masked)(np.ones(2))


def test_an_object_that_holds_an_array_is_refused():
    Layer = dataclasses.make_dataclass("Layer", ["weights"], frozen=True)
    with pytest.raises(TraceError, match="Layer"):
        fuse(lambda layer: layer.weights + 1)(Layer(np.ones(2)))


def test_a_limit_is_named_without_a_place_in_the_hidden_text():
    with pytest.raises(ValueError, match=r"^more outputs than the limit of 16$"):
        fuse(lambda x: [x + k for k in range(17)])(np.ones(2))


def test_a_traced_array_does_not_outlive_its_call():
    leaked = []
    fuse(lambda x: leaked.append(x) or x)(np.ones(2))
    with pytest.raises(TraceError, match="outside the call"):
        fuse(lambda x: x + leaked[0])(np.ones(2))
