"""The chart of a race: for each size and group, a dot for each workload and one for their mean."""

from pathlib import Path
from statistics import geometric_mean
from typing import Any

from matplotlib.figure import Figure

from .figures import (
    WAYS,
    Yardstick,
    by_size_and_group,
    faster_c_peer,
    fastest_python_peer,
    speeds,
    ways_in,
)
from .results import Race

PANELS = {
    "Speed over the faster of a C loop and Eigen": faster_c_peer,
    "Speed over the fastest Python peer": fastest_python_peer,
}
COLOURS = {"planned": "#d9730d", "compiled": "#2166ac"}
GREY, LOSS = "#555555", "#f2f2f2"


def draw_row(axes: Any, y: float, ratios: list[float], way: str) -> None:
    colour, mean = COLOURS[way], geometric_mean(ratios)
    axes.scatter(ratios, [y] * len(ratios), 22, colour, alpha=0.35, linewidths=0)
    axes.scatter(
        mean, y, 110, colour, "D", edgecolors="white", zorder=3, label=f"zipmap, {WAYS[way]}"
    )
    margin = axes.get_yaxis_transform()
    axes.text(1.01, y, f"{mean:.2f}x", transform=margin, va="center", color=colour, weight="bold")


def draw_panel(axes: Any, race: Race, yardstick: Yardstick) -> None:
    sets, ways = by_size_and_group(race), ways_in(race)
    for row, results in enumerate(sets.values()):
        for lane, way in enumerate(ways):
            if ratios := list(speeds(results, way, yardstick).values()):
                draw_row(axes, row + 0.4 * (lane - (len(ways) - 1) / 2), ratios, way)
    sizes = [size for size, _ in sets]
    for row in range(1, len(sizes)):
        if sizes[row] != sizes[row - 1]:
            axes.axhline(row - 0.5, color="#bbbbbb", linewidth=0.6)
    axes.set_yticks(range(len(sets)), [f"{group}, $2^{{{size}}}$" for size, group in sets])
    axes.set_ylim(len(sets) - 0.5, -0.5)
    axes.set_xscale("log", base=2)
    least, most = min(0.45, axes.get_xlim()[0]), max(2.2, axes.get_xlim()[1])
    axes.set_xlim(least, most)
    axes.xaxis.set_major_formatter(lambda x, _: f"{x:g}x" if x >= 1 else f"1/{1 / x:g}")
    axes.axvspan(least, 1, color=LOSS, zorder=0)
    axes.axvline(1, color="black", linewidth=1)
    for text, side in [("← slower  ", "right"), ("  faster →", "left")]:
        axes.text(1, 1.01, text, transform=axes.get_xaxis_transform(), ha=side, color=GREY)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(axis="y", length=0)


def draw(race: Race, path: Path) -> None:
    shown = {title: each for title, each in PANELS.items() if any(map(each, race["results"]))}
    if not shown:
        raise SystemExit("perf: no peer has a time to draw")
    height = 2.2 + (0.15 + 0.2 * len(ways_in(race))) * len(by_size_and_group(race))
    figure = Figure(figsize=(10, height), layout="constrained")
    panels = figure.subplots(1, len(shown), sharey=True, squeeze=False)[0]
    for axes, (title, yardstick) in zip(panels, shown.items(), strict=True):
        draw_panel(axes, race, yardstick)
        axes.set_title(title, fontsize=11, weight="bold", pad=20)
    markers = {
        label: each for each, label in zip(*panels[0].get_legend_handles_labels(), strict=True)
    }
    figure.legend(markers.values(), markers, loc="outside upper center", ncols=2, frameon=False)
    figure.supxlabel(
        "A dot is a workload, and a diamond their geometric mean. "
        f"{race['machine'].partition(' (')[0]}, {race['isa']}, threads: {race['threads']}.",
        color=GREY,
        fontsize=9,
    )
    figure.savefig(path, dpi=110)
