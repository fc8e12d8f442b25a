"""The figures of a race: zipmap's speed over each kind of peer, and its share of bandwidth."""

from collections.abc import Callable

from .results import C_PEERS, Race, Result

# The ways to run zipmap, by their keys in a result's "ns".
WAYS = {"planned": "run-time text", "compiled": "compiled kernels"}

# A time to compare zipmap's with, in ns per element, or None if the result has none.
Yardstick = Callable[[Result], float | None]


def c_times(result: Result) -> dict[str, float]:
    return {name: result["ns"][key] for name, key in C_PEERS.items() if key in result["ns"]}


def faster_c_peer(result: Result) -> float | None:
    return min(c_times(result).values(), default=None)


def fastest_python_peer(result: Result) -> float | None:
    return min(result["peers"].values(), default=None)


def bandwidth(result: Result) -> float | None:
    return result["ns"].get("bandwidth")


def binding_bandwidth(result: Result) -> float | None:
    return bandwidth(result) if result["memory_bound"] else None


def speeds(results: list[Result], way: str, yardstick: Yardstick) -> dict[str, float]:
    """The yardstick's time over zipmap's, for each workload that has both."""
    return {
        result["name"]: theirs / result["ns"][way]
        for result in results
        if way in result["ns"] and (theirs := yardstick(result))
    }


def ways_in(race: Race) -> list[str]:
    return [way for way in WAYS if any(way in result["ns"] for result in race["results"])]


def by_size_and_group(race: Race) -> dict[tuple[int, str], list[Result]]:
    sets: dict[tuple[int, str], list[Result]] = {}
    for result in race["results"]:
        sets.setdefault((result["size"], result["group"]), []).append(result)
    return sets
