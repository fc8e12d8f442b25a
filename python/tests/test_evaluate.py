import re
import sys
import threading
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata

import numpy as np
import pytest
import zipmap
from support import assert_same, random
from zipmap import _core, evaluate


class Foreign:
    """A tensor of another library."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


class OldForeign(Foreign):
    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()


def awkward(kind):
    """Six doubles that the library cannot address."""
    if kind == "unaligned":
        array = np.zeros(49, "u1")[1:].view("f8")
    elif kind == "swapped":
        array = np.zeros(6, np.dtype("f8").newbyteorder())
    else:
        array = np.zeros(6, [("value", "f8"), ("flag", "u1")])["value"]
    array[:] = range(6)
    return array


def test_the_package_has_the_version_of_the_library():
    assert zipmap.__version__ == metadata.version("zipmap")


@pytest.mark.parametrize("dtype", "?bBhHiIlLqQefdFD")
def test_each_dtype_passes_through(dtype):
    x = random((3, 5), dtype)
    assert_same(evaluate("x + x", x=x), x + x)
    assert evaluate("x", x=x[1, 1]) == x[1, 1]


@pytest.mark.parametrize("view", ["x.T", "x[::-1, ::3]", "x[:0]", "np.broadcast_to(x[0], (2, 7))"])
def test_any_strides(view):
    x = eval(view, {"x": random((6, 7)), "np": np})
    assert_same(evaluate("2*x + 1", x=x), 2 * x + 1)


def test_strided_arrays_are_not_copied():
    x, y = np.ones((1000, 1000))[::-2].T, np.empty((1000, 1000))[:, ::2]
    tracemalloc.start()
    evaluate("x + 1", x=x, out=y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < x.nbytes / 100 and (y == 2).all()


def test_pythons_numbers_are_weak_and_numpys_are_not():
    x = np.float32([1, 2])
    assert_same(evaluate("a*x", a=2.0, x=x), 2 * x)
    assert_same(evaluate("a*x", a=2, x=x), 2 * x)
    assert_same(evaluate("a*x", a=2j, x=x), 2j * x)
    assert_same(evaluate("a*x", a=True, x=x), x)
    assert_same(evaluate("a*x", a=np.float64(2), x=x), np.float64([2, 4]))
    assert_same(evaluate("a", a=2**64 - 1), np.uint64(2**64 - 1))
    assert_same(evaluate("a", a=-(2**63)), np.int64(-(2**63)))


@pytest.mark.parametrize("kind", ["unaligned", "swapped", "packed"])
def test_what_cannot_be_addressed_is_copied_in_and_out(kind):
    x = awkward(kind)
    assert evaluate("x + 1", x=x, out=x) is x
    with pytest.raises(ValueError):
        evaluate("x[1:]", x=x, out=x)
    assert x.flags.writeable and x.tolist() == [1, 2, 3, 4, 5, 6]


def test_complex_numbers_may_lie_between_floats():
    records = np.zeros(3, [("z", "c8"), ("weight", "f4")])
    records["z"] = [1j, 2, 3 + 1j]
    assert_same(evaluate("z*z", z=records["z"]), np.complex64([-1, 4, 8 + 6j]))


def test_several_outputs():
    x, given = np.arange(4.0), np.empty(4)
    assert_same(evaluate("x + 1, sum(x)", x=x), (x + 1, np.array([6.0])))
    first, second = evaluate("x + 1, -x", x=x, out=(None, given))
    assert second is given
    assert_same((first, second), (x + 1, -x))


def test_an_output_may_overlap_an_input():
    x = np.arange(5.0)
    evaluate("x", x=x[:-1], out=x[1:])
    assert x.tolist() == [0, 0, 1, 2, 3]


@pytest.mark.parametrize("kind", [Foreign, OldForeign])
def test_dlpack_tensors_are_read_written_and_let_go(kind):
    x, y = random((4, 6))[:, ::2], np.zeros((4, 3))
    out = kind(y)
    assert evaluate("x + 1", x=kind(x), out=out) is out
    assert_same(y, x + 1)
    assert_same(zipmap.fuse(lambda x: x + 1)(kind(x)), y)
    with pytest.raises(NameError):
        evaluate("z", x=kind(x))
    alive = weakref.ref(x)
    del x
    assert alive() is None


X = np.zeros(3)


@pytest.mark.parametrize(
    ("text", "inputs", "kind", "message"),
    [
        ("x +", {"x": X}, SyntaxError, "line 1, column 4"),
        ("x + y", {"x": X}, NameError, "'y'"),
        ("x & x", {"x": X}, TypeError, "f64"),
        ("x + y", {"x": X, "y": np.zeros(4)}, ValueError, "[4]"),
        ("x", {"x": X, "out": np.zeros(3, "f4")}, TypeError, "f32"),
        ("x", {"x": X, "out": np.broadcast_to(X, 3)}, ValueError, "read-only"),
        ("x, x", {"x": X, "out": X}, ValueError, "2 outputs"),
        ("x", {"x": X, "out": 1.0}, TypeError, "out must be"),
        ("x", {"x": [1, 2]}, TypeError, "x must be a plain NumPy array"),
        ("x", {"x": np.ma.array(X)}, TypeError, "MaskedArray"),
        ("x", {"x": np.array(["a"])}, TypeError, "x has the dtype <U1"),
        ("x", {"x": np.zeros((1,) * 17)}, ValueError, "17 axes"),
        ("x", {"x": 2**64}, OverflowError, "x does not fit"),
        ("bf16(x)", {"x": X}, TypeError, "NumPy has no bf16"),
        ("x\0 + 1", {"x": X}, ValueError, "null"),
        ("x0", {f"x{k}": X for k in range(65)}, ValueError, "limit of 64"),
        ("x", {"x": X, "threads": -1}, ValueError, "threads"),
        ("x", {"x": np.broadcast_to(0.0, 2**59)}, MemoryError, "memory"),
    ],
)
def test_errors(text, inputs, kind, message):
    with pytest.raises(kind, match=re.escape(message)):
        evaluate(text, **inputs)


def test_a_kernel_is_compiled_once_and_the_cache_is_bounded():
    _core.text_cache.clear()
    for length in range(5):
        evaluate("a*x", a=float(length), x=np.ones(length))
    assert len(_core.text_cache) == 1
    for k in range(300):
        assert evaluate(f"x + {k}", x=1) == k + 1
    assert len(_core.text_cache) == 128


def test_fast_math_is_passed_on():
    x = np.float32([1 + 2**-12])
    assert evaluate("x*x - 1", x=x) != evaluate("x*x - 1", x=x, fast_math=True)


def test_calls_keep_no_reference():
    x, out = np.ones(3), np.ones(3)
    fused = zipmap.fuse(lambda x, scale: {"y": x * scale})
    before = sys.getrefcount(x), sys.getrefcount(out), sys.getrefcount(x.dtype)
    for _ in range(100):
        evaluate("x, x", x=x, out=(out, None))
        fused(x, scale=2)
    assert (sys.getrefcount(x), sys.getrefcount(out)) == before[:2]
    assert abs(sys.getrefcount(x.dtype) - before[2]) < 50


def test_another_thread_runs_during_a_call():
    x, may_go, has_run = np.ones(1 << 16), threading.Lock(), []
    may_go.acquire()
    other = threading.Thread(target=lambda: has_run.append(may_go.acquire()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so only a call that releases the GIL lets it run
    try:
        other.start()
        may_go.release()
        assert any(evaluate("sin(x)", x=x) is not None and has_run for _ in range(100_000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_threads_share_the_cache_while_it_turns_over():
    x = np.arange(1000)
    with ThreadPoolExecutor(4) as pool:
        sums = pool.map(lambda k: evaluate(f"sum(x + {k % 200})", x=x)[0], range(1000))
    assert list(sums) == [x.sum() + 1000 * (k % 200) for k in range(1000)]
