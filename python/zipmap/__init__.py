"""Runs an array expression or a NumPy function as one fused, multithreaded SIMD kernel."""

from . import _composites  # noqa: F401 (it adds to the table of what can be traced)
from ._core import evaluate
from ._core import version as __version__
from ._fuse import explain, fuse
from ._graph import TraceError
from ._native import BuildError

__all__ = ["BuildError", "TraceError", "__version__", "evaluate", "explain", "fuse"]
