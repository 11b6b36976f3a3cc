from qflow.ci.analysis import Analysis
from qflow.ci.failure import Error, ErrorType, FailedStep, Failure
from qflow.ci.repair.result import AppliedFix, Repair
from qflow.ci.report import sections
from qflow.report.markdown import Document


def failure(tool, number, kind=ErrorType.TEST, test="adds", flake=None):
    errors = tuple(Error(kind, tool, "no", "a.py", line, test=test) for line in range(number))
    return Failure((FailedStep("check", errors, job="test", flake=flake),))


def test_a_logs_text_stays_text():
    error = Error(ErrorType.TEST, "jest", "@team | <img src=x>", "a`|b.js", test="</details>", detail="```\n# Title")
    analysis = Analysis(Failure((FailedStep("npm test", (error,), job="@all"),)))
    visible, _, folded = Document(list(sections.body(analysis))).render().partition("<details>")
    assert not any(text in visible for text in ("@team", "@all", " <img", "</details>"))
    assert "````text" in folded


def test_the_report_says_which_fixes_a_model_wrote():
    fixes = tuple(AppliedFix(name, f"Edit {name}", ErrorType.TEST, (), (), by_model=name == "b") for name in "ab")
    analysis = Analysis(failure("jest", 1), repair=Repair(True, fixes=fixes))
    text = Document(list(sections.body(analysis))).render()
    assert "- Edit a: approved\n- Edit b: approved (**written by a language model**)" in text
