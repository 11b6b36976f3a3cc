"""Reads `coverage json` on standard input, and fails if the modules of any one folder fall below the floor."""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

FLOOR = 90


def percentages(report):
    """By package, the share of its statements and branches that ran."""
    totals = defaultdict(Counter)
    for name, file in report["files"].items():
        totals[Path(name).parent.as_posix()].update({k: v for k, v in file["summary"].items() if isinstance(v, int)})
    return {
        package: 100 * (total["covered_lines"] + total["covered_branches"]) / possible
        for package, total in sorted(totals.items())
        if (possible := total["num_statements"] + total["num_branches"])
    }


def main():
    report = json.load(sys.stdin)
    problems = [f"{path} never ran" for path in Path("qflow").rglob("*.py") if path.as_posix() not in report["files"]]
    for package, percent in percentages(report).items():
        print(f"{percent:5.1f}%  {package}")
        problems += [f"{package} is below {FLOOR}%"] * (percent < FLOOR)
    print(f"{report['totals']['percent_covered']:5.1f}%  in all")
    sys.exit("\n".join(problems) or 0)


if __name__ == "__main__":
    main()
