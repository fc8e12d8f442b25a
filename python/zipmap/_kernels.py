"""Compiling a traced text."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from . import _core, _native


class Options(NamedTuple):
    native: bool
    fast_math: bool
    threads: int


def compile_text(
    text: str, inputs: Mapping[str, Any], constants: Mapping[str, Any], options: Options
) -> _core.Kernel:
    examples = {**inputs, **constants}
    arguments = text, examples, tuple(constants.values()), options.threads, options.fast_math
    if not options.native:
        return _core.compile(*arguments)
    source = _core.print_loops(text, examples, options.fast_math)
    return _native.load(source, lambda library: _core.compile(*arguments, library))
