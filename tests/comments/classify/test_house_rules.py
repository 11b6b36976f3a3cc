from qflow.comments.classification import Category, Citation, CommentRoute
from tests.comments.classify.support import judge

RULES = """\
# Review guide

## Testing Tools

- [ ] Standard tools such as pytest are not listed

## Test Scenarios

**Reasons to reject:**

- Scenarios that name internal components
- Any change of tier requires the release manager's approval

## Phrases

- "red pen", "margin note" → restructure
"""


def test_the_rule_that_applies_is_cited():
    found = judge("No need to list pytest, it is standard", "Framework", agents_md=RULES)
    assert found.citation == Citation(5, "Testing Tools", "Standard tools such as pytest are not listed")
    assert found.guidance.endswith("AGENTS.md has the rule, at line 5.")


def test_a_citation_keeps_the_lead_in_that_gives_it_its_sense():
    found = judge("This names internal components", agents_md=RULES)
    assert found.citation.heading == "Test Scenarios, Reasons to reject"


def test_rules_a_to_p_cover_the_rest():
    found = judge("Duplicate risk", "jams", agents_md=RULES)
    assert (found.citation, found.guidance[:7]) == (None, "Rule H:")


def test_a_rule_can_leave_a_fix_to_a_person():
    assert judge("Should be Tier 2").route is CommentRoute.AUTO_FIX
    found = judge("Should be Tier 2", agents_md=RULES)
    assert (found.category, found.citation.line) == (Category.APPROVAL_NEEDED, 12)


def test_what_the_repository_allows_is_not_fixed_under_a_built_in_rule():
    found = judge("pytest listed", "Framework", agents_md="- Standard tools such as pytest may be listed.")
    assert (found.route, found.citation.line) == (CommentRoute.NEEDS_HUMAN, 1)


def test_its_phrases_come_before_the_configs():
    found = judge("red pen here", agents_md=RULES, phrases={Category.TEXT_REMOVAL: ["red pen"]})
    assert (found.category, found.citation.line) == (Category.STRUCTURAL, 16)


def test_it_cannot_take_a_decision_from_a_person():
    assert judge("out of scope", agents_md='- "out of scope" → text-removal').category is Category.SCOPE_DECISION


def test_a_quotation_is_cited_from_any_section():
    found = judge('See the guide: "Standard tools such as pytest are not listed".', "jams", agents_md=RULES)
    assert found.citation.line == 5


def test_a_rule_on_the_same_subject_is_not_cited_for_another_fault():
    rules = "## Test Scenarios\n\n- Each scenario has a Tier (1, 2 or 3) and a priority"
    assert judge("This scenario is slow, so it should be Tier 3", agents_md=rules).citation is None
    assert judge("Each scenario needs a tier and a priority", agents_md=rules).citation.line == 3
