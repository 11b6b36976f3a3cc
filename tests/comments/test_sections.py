import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.comments.edits.plan_file import PlanFile


def outline(path, text):
    return PlanFile(path, text).outline


HEADINGS = {
    "STP Metadata": "Metadata",
    "Feature Maturity": "Metadata",
    "Feature Overview": "Overview",
    "Section I.1 - Requirement Review": "I.1",
    "**1. Requirement & User Story Review Checklist**": "I.1",
    "Acceptance Criteria": "I.1",
    "NFRs": "I.1",
    "6. Known Limitations": "I.2",
    "Technology Challenges": "I.3",
    "Technology and Design Review": "I.3",
    "Developer Handoff": "I.3",
    "II.1 Scope of Testing": "II.1",
    "Testing Goals": "II.1",
    "Out of Scope": "II.1",
    "Test Limitations": "II.1",
    "Test Strategy": "II.2",
    "Test Environment": "II.3",
    "3.1. Testing Tools & Frameworks": "II.3.1",
    "Entry/Exit Criteria": "II.4",
    "Entry Criteria": "II.4",
    "5. Risks": "II.5",
    "Requirements-to-Tests Mapping": "III",
    "III. Test Scenarios & Traceability": "III",
    "Sign-off and Approval": "IV",
    "Photo Metadata - Quality Engineering Plan": "unknown",
    "Appendix": "unknown",
}


@pytest.mark.parametrize(("title", "section"), HEADINGS.items())
def test_both_heading_vocabularies(title, section):
    assert outline("plan.md", f"## {title}\n\ntext\n").section_at(3) == section


@pytest.mark.parametrize(
    "impostor",
    ["**Test Environment**", "```\n## Test Environment\n```", "<!--\n## Test Environment\n-->", "### Test Environment"],
)
def test_only_a_real_heading_ends_a_section(impostor):
    assert outline("plan.md", f"## Risks\n\n{impostor}\n\ntext").section_at(impostor.count("\n") + 5) == "II.5"


def test_a_file_as_windows_saves_it():
    places = outline("plan.md", "\ufeffRisks\r\n=====\r\ntext\r\n# Sign-off\r\n")
    assert [places.section_at(line) for line in (0, 3, 4, 99, None)] == ["unknown", "II.5", "IV", "unknown", "unknown"]


def test_yaml_key_paths_run_through_every_document():
    lines = {
        "# about": "unknown",
        "meta: &shared": "meta",
        "  tags: [a, b]": "meta.tags",
        "---": "meta.tags",
        "scenarios:": "scenarios",
        "  - id: 1": "scenarios[0].id",
        "  - why: |": "scenarios[1].why",
        "      key: not really": "scenarios[1].why",
        "    steps:": "scenarios[1].steps",
        "      - first": "scenarios[1].steps[0]",
        "      - *shared": "scenarios[1].steps[1]",
    }
    assert outline("a-std.yaml", "\n".join(lines)).sections == tuple(lines.values())


def test_broken_yaml_keeps_the_paths_before_the_fault():
    assert outline("a.yml", "a: 1\nb: 2\nc: d: e\nf: 3").sections == ("a", "b", "unknown", "unknown")


@given(st.text("ab:-[]{}#&*?|\"' \n\r", max_size=40), st.sampled_from(["a.md", "a.yaml"]))
def test_every_line_of_any_file_has_a_section(text, path):
    places = outline(path, text)
    assert len(places.sections) >= len(PlanFile(path, text).lines)
    assert all(places.sections)
