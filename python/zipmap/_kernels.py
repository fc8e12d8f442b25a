"""Compiling a traced text, and the caches that the extension looks kernels up in."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from . import _core


class Options(NamedTuple):
    native: bool
    fast_math: bool
    threads: int


def compile_text(
    text: str, inputs: Mapping[str, Any], constants: Mapping[str, Any], options: Options
) -> _core.Kernel:
    examples = {**inputs, **constants}
    values = tuple(constants.values())
    return _core.compile(text, examples, values, options.threads, options.fast_math)
