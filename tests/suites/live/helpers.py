"""Writes a suite, runs the command line on it, and picks out what the live checks said."""

import os
from unittest.mock import patch

from tests.suites import builders

SUITE = "suites/010-shop.csv"


def case(number, steps, assertions, **cells):
    """Steps and assertions are lists of lines."""
    plain = {"Preconditions": "A visitor is not logged in", "Test_Data": "url={{FRONT_URL}}", "Priority": "High"}
    lines = {"Steps": "\n".join(steps), "Assertions": "\n".join(assertions)}
    return builders.case(number, **{**plain, "ID": f"T-{number:03}", **lines, **cells})


class LiveReport:
    def __init__(self, run, root):
        self.run, self.root, self.data = run, root, run.data
        self.live = self.data["verification"]
        self.findings = [each for each in self.data["findings"] if each["rule"].startswith("ENV-")]
        self.found = {(each["case"], each["rule"]) for each in self.findings}

    def message(self, case):
        return " ".join(each["message"] for each in self.findings if each["case"] == case)

    def checks(self, case, result):
        rows = (row for row in self.live["checks"] if (row["case"], row["result"]) == (case, result))
        return {row["check"]: row["notes"] for row in rows}

    def judged(self, case):
        return [each for each in self.data["triangulation"] if each["case"] == case and each["verdict"] != "MISSING"]

    def verdicts(self, case):
        return [each["verdict"] for each in self.judged(case)]

    def cells(self, file=SUITE):
        return {each.id: each for each in builders.read((self.root / file).read_bytes()).cases}


def review(root, env, cases, *flags, typed="", **config):
    """With no `cases`, the suite is already there."""
    config["live"] = {"appear-seconds": 0.3} | config.get("live", {})
    builders.write(root, ({SUITE: builders.suite(*cases)} if cases else {}) | builders.configured(**config))
    with patch.dict(os.environ, env):
        return LiveReport(builders.review(root, "file", SUITE, *map(str, flags), typed=typed), root)
