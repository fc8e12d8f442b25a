"""The chart of a race: for each size, a bar for each workload's speed over its fastest peer."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from .report import by_size, fastest_peer, mean_speedup, speedup
from .results import Race, Result

WIN, LOSS, GREY = "#2a6fb0", "#c8442f", "#555555"


def draw_panel(axes: Any, size: int, results: list[Result], names: list[str]) -> None:
    ratios = [speedup(result) for result in results]
    for result, ratio in zip(results, ratios, strict=True):
        row = names.index(result["name"])
        axes.barh(row, ratio, height=0.7, color=WIN if ratio >= 1 else LOSS)
        label = f" {ratio:.{1 if ratio >= 10 else 2}f}x  {fastest_peer(result)}"
        axes.text(max(ratio, 1), row, label, va="center", fontsize=8, color=GREY)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xlim(0, 1.6 * max(1, *ratios))
    axes.set_title(f"$2^{{{size}}}$ elements: mean {mean_speedup(results):.2f}x", loc="left")
    if size == 10:
        axes.set_xlabel("the peers' time here is mostly Python's", color=GREY, fontsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(axis="y", length=0)


def draw(race: Race, path: Path) -> None:
    groups = by_size(race)
    if not groups:
        raise SystemExit("perf: no peer has a time to draw")
    labels = {
        result["name"]: result["name"] + " *" * result["fast_math"] for result in race["results"]
    }
    figure = Figure(
        figsize=(4.5 + 2.7 * len(groups), 1.9 + 0.26 * len(labels)), layout="constrained"
    )
    panels = figure.subplots(1, len(groups), sharey=True, squeeze=False)[0]
    for axes, (size, results) in zip(panels, groups.items(), strict=True):
        draw_panel(axes, size, results, list(labels))
    panels[0].set_yticks(range(len(labels)), labels.values())
    panels[0].set_ylim(len(labels) - 0.4, -0.6)
    figure.suptitle("zipmap's speed over the fastest peer of each workload", fontweight="bold")
    figure.supxlabel(
        f"{race['machine'].partition(' (')[0]}, {race['isa']}, threads: {race['threads']}. "
        "Means are geometric. * with fast_math",
        color=GREY,
        fontsize=9,
    )
    figure.savefig(path, dpi=110)
