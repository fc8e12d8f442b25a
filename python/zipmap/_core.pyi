from collections.abc import Mapping
from typing import Any, final

import numpy as np

KEPT_KERNELS: int
version: str
text_cache: dict[object, Kernel]

@final
class Kernel:
    def __call__(self, *inputs: object) -> Any: ...
    def explain(self, *inputs: object) -> str: ...

def evaluate(
    text: str,
    /,
    *,
    out: object = None,
    threads: int = 0,
    fast_math: bool = False,
    **inputs: object,
) -> Any:
    """Runs a text such as "a*x + 1" as one kernel, on inputs that are given by name."""

def compile(
    text: str,
    examples: Mapping[str, object],
    constants: tuple[object, ...],
    threads: int,
    fast_math: bool,
    library: bytes = ...,
    /,
) -> Kernel:
    """A kernel for inputs like the examples. Each call gets `constants` as its last inputs.

    `library` is the path of a shared library that was built from the result of `print_loops`.
    """

def print_loops(text: str, examples: Mapping[str, object], fast_math: bool, /) -> str:
    """The C of a text's loops, as `zipmap compile` prints it, but without the text itself."""

def backend() -> str:
    """The name of the back end that kernels get."""

def describe(text: str, examples: Mapping[str, object], /) -> tuple[np.dtype[Any], tuple[int, ...]]:
    """The dtype and shape of a text's one output."""

def dispatch(
    cache: dict[object, object], args: tuple[object, ...], kwargs: Mapping[str, object], /
) -> Any:
    """Calls the cache's entry for such arguments, which `cache.prepare(args, kwargs)` makes.

    A Kernel gets just the arrays, floats and complex numbers. If an argument is none of those, nor
    an integer, a string or None, the result is that of `cache.indirect(args, kwargs)`.
    """
