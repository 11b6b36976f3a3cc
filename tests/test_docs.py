import re
from pathlib import Path

import pytest
import yaml

from qflow import config
from qflow.cli import main
from qflow.settings import MODE_PACKAGES
from tests import config_reference as reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_reference_matches_the_action_and_the_schema():
    assert (ROOT / "docs/configuration.md").read_text() == reference.page(), "run scripts/docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_config_examples_are_valid(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    for block in blocks(page, "yaml"):
        if block.startswith(tuple(MODE_PACKAGES)):
            assert config.parse(block.encode(), page.name).keys() == yaml.safe_load(block).keys()


def test_the_readme_shows_real_output(capsys):
    main(["review-suite", "suite", "010", "--root", str(ROOT / "examples/bookshop")])
    printed = capsys.readouterr().out
    assert [part for part in blocks(PAGES[0], "text")[0].split("\n\n") if part not in printed] == []
