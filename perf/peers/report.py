"""A race as Markdown, with its columns lined up so that a terminal shows it well too."""

import statistics

from .results import PEERS, Race, Result, Target

MEAN_TARGETS = {10: 5, 18: 1.5, 24: 1.25}  # speed over the fastest peer, by size
LEAST_TARGET = 0.9
LEGEND = (
    "Times are in ns per element. *Bandwidth* is zipmap's share of the measured one, and\n"
    "*speed* is the fastest peer's time over zipmap's planned one: below 1 is a loss."
)


def by_size(race: Race) -> dict[int, list[Result]]:
    """The results that some peer has a time for."""
    groups: dict[int, list[Result]] = {}
    for result in race["results"]:
        if result["peers"]:
            groups.setdefault(result["size"], []).append(result)
    return groups


def fastest_peer(result: Result) -> str:
    return min(result["peers"], key=result["peers"].__getitem__)


def speedup(result: Result, way: str = "planned") -> float:
    return min(result["peers"].values()) / result["ns"][way]


def mean_speedup(results: list[Result]) -> float:
    return statistics.geometric_mean(map(speedup, results))


def peer_targets(race: Race) -> list[Target]:
    def at_least(description: str, figure: float, bound: float) -> Target:
        return Target(
            description=description,
            at_most=False,
            bound=bound,
            figure=figure,
            holds=figure >= bound,
        )

    groups = by_size(race)
    targets = [
        at_least(
            f"2^{size}: speed over the fastest peer, geometric mean of {len(results)}",
            mean_speedup(results),
            MEAN_TARGETS[size],
        )
        for size, results in groups.items()
        if size in MEAN_TARGETS
    ]
    if groups:
        worst = min((result for results in groups.values() for result in results), key=speedup)
        where = f"{worst['name']} at 2^{worst['size']}"
        description = f"least speed over the fastest peer: {where}"
        targets.append(at_least(description, speedup(worst), LEAST_TARGET))
    return targets


def table(heading: list[str], rows: list[list[str]]) -> str:
    widths = [max(len(row[i]) for row in [heading, *rows]) for i in range(len(heading))]

    def line(row: list[str]) -> str:
        cells = (cell.rjust(width) for cell, width in zip(row[1:], widths[1:], strict=True))
        return f"| {row[0].ljust(widths[0])} | {' | '.join(cells)} |"

    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    return "\n".join(map(line, [heading, rule, *rows]))


def target_table(targets: list[Target]) -> str:
    rows = [
        [
            target["description"].replace("*", r"\*"),
            f"{'≤' if target['at_most'] else '≥'} {target['bound']:g}",
            f"{target['figure']:.2f}",
            "yes" if target["holds"] else "**no**",
        ]
        for target in targets
    ]
    return table(["target", "wanted", "measured", "holds"], rows)


def result_rows(result: Result, peers: list[str]) -> list[list[str]]:
    ns = result["ns"]

    def row(name: str, prefix: str, others: dict[str, float]) -> list[str]:
        planned = ns[f"{prefix}planned"]
        return [
            name,
            f"{planned:.3f}",
            f"{ns[f'{prefix}zm_run']:.3f}",
            f"{result['bytes'] / result['elements'] / planned:.0f}",
            f"{ns['bandwidth'] / planned:.0%}" if "bandwidth" in ns else "",
            *(f"{others[peer]:.3f}" if peer in others else "" for peer in peers),
            f"**{speedup(result, f'{prefix}planned'):.2f}**",
        ]

    rows = [row(result["name"], "", result["peers"])]
    if result["fast_math"]:
        rows.append(row("… without `fast_math`", "exact_", {}))
    return rows


def against_peers(race: Race) -> str:
    peers = [peer for peer in PEERS if peer in race["versions"]]
    heading = ["workload", "planned", "`zm_run`", "GB/s", "bandwidth", *peers, "speed"]
    parts = [LEGEND]
    for size, results in by_size(race).items():
        parts.append(f"### 2^{size} elements")
        if size == 10:
            parts.append("At this size a peer's time is mostly the cost of a call from Python.")
        parts.append(table(heading, [row for each in results for row in result_rows(each, peers)]))
    failures = [
        f"- {peer} on {result['name']} at 2^{result['size']}: `{cause}`"
        for result in race["results"]
        for peer, cause in result["failures"].items()
    ]
    if failures:
        parts += ["### Where a peer failed", "\n".join(failures)]
    return "\n\n".join(parts)
