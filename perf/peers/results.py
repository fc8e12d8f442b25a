"""The form of a race's JSON: the harness's, with the peers' times added."""

from typing import TypedDict

PEERS = {
    "NumPy": "with_numpy",
    "numexpr": "with_numexpr",
    "PyTorch": "with_torch",
    "torch.compile": "with_inductor",
    "XLA": "with_jax",
}
# These are in the harness, and their times in a result's "ns".
C_PEERS = {"loop": "loop", "Eigen": "eigen"}


class Input(TypedDict):
    name: str
    dtype: str
    shape: list[int]
    strides: list[int]
    span: int
    first: int
    positive: bool
    below: int


class Result(TypedDict):
    """One workload at one size. Times are in ns per element."""

    name: str
    group: str
    expression: str
    size: int
    elements: int
    bytes: int
    fast_math: bool
    memory_bound: bool
    quantizes: bool
    inputs: list[Input]
    ns: dict[str, float]
    peers: dict[str, float]
    failures: dict[str, str]


class Turn(TypedDict):
    """What a peer is asked to time."""

    index: int  # of the result
    rounds: int  # at least so many, unless it is far behind
    seconds: float  # and at least so long
    to_beat: float  # the fastest peer's ns per element so far


class Race(TypedDict):
    version: str
    compiler: str
    isa: str
    threads: int
    seed: int
    rounds: int
    seconds: float
    results: list[Result]
    machine: str
    command: str
    versions: dict[str, str]
