"""The form of a race's JSON: the harness's, with the peers' times added."""

from typing import TypedDict

PEERS = {
    "NumPy": "with_numpy",
    "numexpr": "with_numexpr",
    "PyTorch": "with_torch",
    "torch.compile": "with_inductor",
    "XLA": "with_jax",
}


class Input(TypedDict):
    name: str
    dtype: str
    shape: list[int]
    strides: list[int]
    span: int
    first: int
    positive: bool


class Result(TypedDict):
    """One workload at one size. Times are in ns per element."""

    name: str
    expression: str
    size: int
    elements: int
    bytes: int
    fast_math: bool
    inputs: list[Input]
    ns: dict[str, float]
    peers: dict[str, float]
    failures: dict[str, str]


class Target(TypedDict):
    description: str
    at_most: bool
    bound: float
    figure: float
    holds: bool


class Race(TypedDict):
    version: str
    compiler: str
    isa: str
    threads: int
    results: list[Result]
    targets: list[Target]
    machine: str
    command: str
    versions: dict[str, str]
