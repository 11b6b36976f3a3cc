"""Time every feature through the command line, `qflow action` and, given QFLOW_TEST_IMAGE, the container."""

import argparse
import os
import tempfile
from contextlib import nullcontext
from pathlib import Path

from benchmarks import fronts
from benchmarks.features import FEATURES
from tests.suites.live.django_admin.site import deployed

# Long runs vary little, and are not worth repeating.
PATIENCE_SECONDS = 8
HEADERS = ["Feature", "Input", "CLI", "Action", "Container", "Peak memory", "API requests"]


def median_run(front, work, repeats):
    runs = []
    while len(runs) < repeats and sum(run.seconds for run in runs) < PATIENCE_SECONDS:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            with deployed(folder / "site") if work.live else nullcontext() as site:
                runs.append(front(work, folder, site.env if site else {}))
        if "error" in runs[-1].result or not work.done(runs[-1].result):
            raise SystemExit(f"{front.__name__} did not do its work: {str(runs[-1].result)[:1000]}")
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def measure(work, repeats):
    wanted = {fronts.command_line: work.command, fronts.action: True, fronts.container: os.getenv("QFLOW_TEST_IMAGE")}
    runs = [median_run(front, work, repeats) if possible else None for front, possible in wanted.items()]
    memory = max(run.megabytes or 0 for run in runs if run)
    return [*(f"{run.seconds:.2f} s" if run else "" for run in runs), f"{memory:.0f} MB", runs[1].requests]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("words", nargs="*", help="only the features whose names contain one of these")
    parser.add_argument("--repeats", type=int, default=5, help="the most runs of each, of which the median is shown")
    options = parser.parse_args()
    print(f"| {' | '.join(HEADERS)} |\n|{'---|' * len(HEADERS)}")
    for name, (make, unit, sizes) in FEATURES.items():
        if not options.words or any(word in name for word in options.words):
            for size in sizes:
                cells = [name, f"{size:,} {unit.removesuffix('s') if size == 1 else unit}"]
                print("|", " | ".join(map(str, [*cells, *measure(make(size), options.repeats)])), "|", flush=True)


main()
