"""What the cases of one suite have in common."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from qflow.suites.cases import Column, Suite
from qflow.suites.live.environment import names_in
from qflow.suites.live.labels import normal
from qflow.suites.script import script_of
from qflow.suites.script.addresses import ADDRESS, SIGN_IN_WORDS
from qflow.suites.script.prose import quotations
from qflow.suites.script.steps import actions_of

SCRIPT_COLUMNS = (Column.PRECONDITIONS, Column.TEST_DATA, Column.STEPS, Column.ASSERTIONS)


@dataclass(frozen=True)
class Vocabulary:
    """The variables and labels that the cases of one suite use."""

    suite: Suite

    @cached_property
    def names(self) -> list[str]:
        return names_in(" ".join(case[column] for case in self.suite.cases for column in SCRIPT_COLUMNS))

    @cached_property
    def labels(self) -> frozenset[str]:
        cells = (case[column] for case in self.suite.cases for column in (Column.STEPS, Column.ASSERTIONS))
        steps = (step for case in self.suite.cases for step in script_of(case).steps)
        bare = (action.target.label for step in steps for action in actions_of(step) if action.target)
        return frozenset(map(normal, (*bare, *(label for cell in cells for label in quotations(cell)))))

    @cached_property
    def addresses(self) -> list[str]:
        return [found[0] for case in self.suite.cases for found in ADDRESS.finditer(case[Column.STEPS])]

    @cached_property
    def sign_in_pages(self) -> list[str]:
        found = (address.rstrip(".,;") for address in self.addresses)
        return list(dict.fromkeys(page for page in found if SIGN_IN_WORDS.search(page) and "/api/" not in page))

    @cached_property
    def site(self) -> str:
        sites = Counter(name for name in self.names if name.endswith("_URL"))
        return f"{{{{{sites.most_common(1)[0][0]}}}}}" if sites else ""
