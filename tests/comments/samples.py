"""The sample plans, and lines in them by their text."""

from pathlib import Path

FOLDER = Path(__file__).parent / "plans"
PATH = "stps/export-stp.md"


def sample(name="export-stp.md"):
    return (FOLDER / name).read_text(encoding="utf-8")


def line_of(text, plan=None):
    return next(number for number, line in enumerate((plan or sample()).splitlines(), 1) if text in line)
