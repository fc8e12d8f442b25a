"""A race as Markdown, with its columns lined up so that a terminal shows it well too."""

from statistics import geometric_mean

from .figures import (
    WAYS,
    Yardstick,
    bandwidth,
    binding_bandwidth,
    by_size_and_group,
    c_times,
    faster_c_peer,
    fastest_python_peer,
    speeds,
    ways_in,
)
from .results import C_PEERS, PEERS, Race, Result

SUMMARY_LEGEND = (
    "A *speed* is a peer's time over zipmap's, so below 1 is a loss. *C* is the faster of the\n"
    "plain loop and Eigen, and *Python* the fastest Python peer, on each workload. *Bandwidth*\n"
    "is zipmap's share of the measured one, on the workloads that do little arithmetic. Means\n"
    "are geometric."
)
DETAILS_LEGEND = "Times are in ns per element. Speeds and shares are those of {}."


def table(heading: list[str], rows: list[list[str]]) -> str:
    """Leaves out the columns that are empty."""
    columns = [column for column in zip(heading, *rows, strict=True) if any(column[1:])]
    widths = [max(map(len, column)) for column in columns]

    def line(row: tuple[str, ...]) -> str:
        cells = (cell.rjust(width) for cell, width in zip(row[1:], widths[1:], strict=True))
        return f"| {row[0].ljust(widths[0])} | {' | '.join(cells)} |"

    top, *body = zip(*columns, strict=True)
    rule = ("-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:]))
    return "\n".join(map(line, [top, rule, *body]))


def mean_and_worst(figures: dict[str, float], form: str) -> list[str]:
    if not figures:
        return ["", ""]
    worst = min(figures, key=figures.__getitem__)
    return [f"**{geometric_mean(figures.values()):{form}}**", f"{worst} {figures[worst]:{form}}"]


def summary_rows(race: Race, way: str) -> list[list[str]]:
    sets = by_size_and_group(race)
    for size in {size for size, _ in sets}:
        of_size = [result for result in race["results"] if result["size"] == size]
        if len({result["group"] for result in of_size}) > 1:
            sets[size, "all"] = of_size
    return [
        [
            f"2^{size}",
            group,
            *mean_and_worst(speeds(results, way, faster_c_peer), ".2f"),
            *mean_and_worst(speeds(results, way, fastest_python_peer), ".2f"),
            *mean_and_worst(speeds(results, way, binding_bandwidth), ".0%"),
        ]
        for (size, group), results in sorted(sets.items(), key=lambda item: item[0][0])
    ]


def summary(race: Race) -> str:
    heading = [
        "size",
        "group",
        "speed over C",
        "worst",
        "over Python",
        "worst",
        "bandwidth",
        "worst",
    ]
    parts = [SUMMARY_LEGEND]
    for way in ways_in(race):
        parts += [f"### {WAYS[way].capitalize()}", table(heading, summary_rows(race, way))]
    return "\n\n".join(parts)


TIMES = {"compiled": "compiled", "planned": "text", "zm_run": "`zm_run`"}


def result_rows(result: Result, way: str) -> list[list[str]]:
    def cell(value: float | None, form: str = ".3f") -> str:
        return "" if value is None else format(value, form)

    def speed(yardstick: Yardstick, form: str) -> str:
        return cell(speeds([result], way, yardstick).get(result["name"]), form)

    peers = c_times(result) | result["peers"]
    row = [
        result["name"],
        *(cell(result["ns"].get(key)) for key in TIMES),
        *(cell(peers.get(peer)) for peer in C_PEERS | PEERS),
        speed(faster_c_peer, ".2f"),
        speed(fastest_python_peer, ".2f"),
        speed(bandwidth, ".0%"),
    ]
    if not result["fast_math"]:
        return [row]
    exact = ["… without `fast_math`", *(cell(result["ns"].get(f"exact_{key}")) for key in TIMES)]
    return [row, exact + [""] * (len(row) - len(exact))]


def details(race: Race) -> str:
    *_, way = "planned", *ways_in(race)
    heading = ["workload", *TIMES.values(), *C_PEERS, *PEERS, "over C", "over Python", "bandwidth"]
    parts = ["### Each workload", DETAILS_LEGEND.format(WAYS[way])]
    for size in dict.fromkeys(result["size"] for result in race["results"]):
        results = [result for result in race["results"] if result["size"] == size]
        rows = [row for result in results for row in result_rows(result, way)]
        parts += [f"#### 2^{size} elements", table(heading, rows)]
    failures = [
        f"- {peer} on {result['name']} at 2^{result['size']}: `{cause}`"
        for result in race["results"]
        for peer, cause in result["failures"].items()
    ]
    if failures:
        parts += ["#### Failures", "\n".join(failures)]
    return "\n\n".join(parts)
