"""Runs an array expression or a NumPy function as one fused, multithreaded SIMD kernel."""

from ._core import evaluate
from ._core import version as __version__
from ._fuse import fuse
from ._graph import TraceError

__all__ = ["TraceError", "__version__", "evaluate", "fuse"]
