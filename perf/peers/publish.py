"""perf/run --publish: rewrites the figures of docs/performance.md, and its chart, from a race."""

import argparse
import json
import textwrap
from pathlib import Path

from . import chart, report
from .results import Race

PAGE = Path(__file__).parents[2] / "docs" / "performance.md"
CHART = PAGE.with_suffix(".png")
BEGIN = "<!-- perf/run --publish writes from here -->"
END = "<!-- to here -->"


def figures(race: Race) -> str:
    setting = (
        f"Measured by `{race['command']}` on {race['machine']}. Threads: {race['threads']}. "
        f"zipmap {race['version']} on its {race['isa']} back end, built by {race['compiler']}. "
        f"Python peers: {', '.join(race['versions'].values()) or 'none'}."
    )
    return "\n\n".join(
        [
            textwrap.fill(setting, 100, break_on_hyphens=False),
            f"![zipmap's speed over its fastest peers]({CHART.name})",
            report.summary(race),
            report.details(race),
        ]
    )


def load(path: Path) -> Race:
    saved = json.loads(path.read_text())
    missing_in_first_release = {"group": "kernels", "memory_bound": False}
    saved["results"] = [missing_in_first_release | result for result in saved["results"]]
    race: Race = saved
    return race


def main() -> None:
    parser = argparse.ArgumentParser("perf/run --publish")
    parser.add_argument("--folder", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("json", type=Path, nargs="?")
    options = parser.parse_args()
    path = options.json or options.folder / "peers.json"
    try:
        race = load(path)
        text = figures(race)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SystemExit(f"perf: {path} is not a result of perf/run --peers: {error}") from error

    before, _, rest = PAGE.read_text().partition(BEGIN)
    _, marked, after = rest.partition(END)
    if not marked:
        raise SystemExit(f"perf: {PAGE} needs the lines {BEGIN} and {END}")
    chart.draw(race, CHART)
    PAGE.write_text(f"{before}{BEGIN}\n\n{text}\n\n{END}{after}")
    print(f"Wrote {len(race['results'])} results into {PAGE} and {CHART}")


if __name__ == "__main__":
    main()
