"""Races zipmap against NumPy, numexpr, PyTorch and JAX. perf/run starts it."""
