import numpy as np

IS_NUMPY_2 = int(np.__version__.split(".")[0]) >= 2


def random(shape, dtype="f8", seed=0):
    rng = np.random.default_rng(seed)
    kind = np.dtype(dtype).kind
    if kind in "biu":
        return rng.integers(-9 if kind == "i" else 0, 2 if kind == "b" else 10, shape).astype(dtype)
    values = rng.normal(size=shape) + (1j * rng.normal(size=shape) if kind == "c" else 0)
    return values.astype(dtype)


def assert_same(actual, expected):
    """The same class, dtype and shape, and the same values but for rounding."""
    assert type(actual) is type(expected)
    if isinstance(expected, dict):
        assert list(actual) == list(expected)
        actual, expected = list(actual.values()), list(expected.values())
    if isinstance(expected, tuple | list):
        for mine, theirs in zip(actual, expected, strict=True):
            assert_same(mine, theirs)
    elif not isinstance(expected, np.ndarray | np.generic):
        assert actual == expected
    else:
        assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
        if expected.dtype.kind in "fc":
            tolerance = 16 * float(np.finfo(expected.dtype).eps)
            np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance)
        else:
            np.testing.assert_array_equal(actual, expected)


def function_of(source, parameters):
    """A function that returns an expression, or runs statements and returns the last."""
    *statements, last = source.split("; ")
    scope = {"np": np, "windows": np.lib.stride_tricks.sliding_window_view}
    exec(f"def f({parameters}): " + "; ".join([*statements, f"return {last}"]), scope)  # noqa: S102
    return scope["f"]
