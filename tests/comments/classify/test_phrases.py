import pytest

from qflow.comments.classification import Category, CommentRoute
from qflow.comments.classify.kinds import KINDS
from qflow.comments.classify.phrases import SUGGESTIVE, TELLING, said
from qflow.comments.grammar.english import prose_of
from tests.comments.classify.support import judge

PLACES = {
    "D": "Dependencies",
    "E": "Upgrade",
    "F": "Storage",
    "G": "Framework",
    "H": "jams",
    "L": "Verify renewals",
    "checkbox": "Upgrade",
    "metadata": "Owning",
    "value": "Storage",
}
# Phrases that are only the start of a request, or too common to stand alone.
SENTENCES = {
    "acceptance criteria should be": "The acceptance criteria should be two renewals, not three.",
    "check with": "Check with the librarians.",
    "priority should be": "The priority should be P2.",
    "need a test for": "I think we need a test for overdue loans.",
    "no coverage for": "There is no coverage for lost books.",
    "what about testing": "What about testing an expired card?",
    "add something like": 'Add something like: "Verify a fourth renewal is refused"',
    "add AC for": "Add AC for overdue loans.",
    "should be Tier": "Should be Tier 2, I think.",
    "strip out": 'Strip out "a loan".',
    "how many": "How many times can a loan be renewed?",
    "how should": "How should an overdue loan behave?",
    "what's the expected": "What's the expected due date?",
    "specify the actual": "Specify the actual disk.",
    "add detail about": "Add detail about the due date.",
    "elaborate on": "Could you elaborate on the checks?",
    "what does this mean for": "What does this mean for reserved books?",
    "how does this affect": "How does this affect fines?",
    "internal": "This talks about internal logic.",
    "reconciler": "This scenario references the reconciler.",
    "controller": "The controller should not be mentioned in a scenario.",
    "annotation": "A scenario should not check an annotation.",
    "vague": "This is vague.",
    "properly": "Saying that it works properly is too loose.",
    "not how it's tested": "Say what the reader gets, not how it's tested.",
    "correctly": '"correctly" has to go, name the result.',
    "as expected": 'Avoid "as expected".',
    "template": "This does not match the template.",
    "Document Conventions": "The Document Conventions are missing.",
    "pre-existing": "The printer is pre-existing.",
    "upgrade testing": "Upgrade testing applies to this feature.",
    "should be N/A": "Upgrade should be N/A.",
    "untested": "Overdue loans are untested.",
    "formatting": "Please fix the formatting.",
    "move to": "Move to Section II.",
    "markdown": "The markdown is broken.",
    "component name": "Fix the component name.",
    "metadata": "The metadata is wrong.",
    "[Name/Date]": "[Name/Date] is still here.",
    "[TBD]": "Replace the [TBD].",
    "placeholder": "This is a placeholder.",
    "for consistency": "Check this one for consistency.",
    "remove": 'Remove "a loan".',
    "delete": "Delete this line.",
    "drop": 'Drop "is renewed".',
    "what": "What is the loan period?",
    "which": "Which branches allow it?",
    "specify": "Specify how long a renewal lasts.",
}
TRIGGERS = [(name, phrase) for table in (TELLING, SUGGESTIVE) for name in table for phrase in table[name]]


@pytest.mark.parametrize(("name", "phrase"), TRIGGERS)
def test_a_trigger_phrase_gives_its_category_and_rule(name, phrase):
    judgement = judge(SENTENCES.get(phrase, phrase), PLACES.get(name, "loan is renewed"))
    assert (judgement.category, judgement.rule) == (KINDS[name].category, KINDS[name].rule)


@pytest.mark.parametrize(
    "text",
    [
        "We don't need PM approval.",
        "This isn't really out of scope",
        "PM approval is not needed",
        'It says "out of scope" twice',
        "Fix the indentation of the Out of Scope list",
        "Out of Scope items need a rationale",
        "the descoper is slow",
    ],
)
def test_a_phrase_that_is_denied_quoted_or_a_name_is_not_said(text):
    assert not list(said(["PM approval", "out of scope", "descope"], prose_of(text)))


def test_a_denial_ends_with_its_clause():
    assert list(said(["out of scope"], prose_of("Not a typo but **Out of scope**"))) == ["out of scope"]


def test_a_denied_decision_does_not_hold_up_a_fix():
    assert judge("This doesn't need PM approval, simply set it to Tier 2.").category is Category.TIER_MISMATCH


@pytest.mark.parametrize("body", ["Please don't remove this line.", "Do not change the tier here."])
def test_a_denied_fix_is_not_a_fix(body):
    assert judge(body).route is not CommentRoute.AUTO_FIX


def test_a_configured_phrase_decides_and_is_named():
    judgement = judge("Make it Tier 2, per the Blue Book", phrases={Category.APPROVAL_NEEDED: ["blue book"]})
    assert judgement.category is Category.APPROVAL_NEEDED
    assert "“blue book”, which the config" in judgement.reason


def test_a_configured_phrase_never_takes_a_decision_from_a_person():
    phrases = {Category.STRUCTURAL: ["zork"]}
    assert judge("zork", phrases=phrases).category is Category.STRUCTURAL
    assert judge("zork, and renewals are out of scope", phrases=phrases).category is Category.SCOPE_DECISION
