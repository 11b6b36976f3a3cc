"""The ids by which offered edits are approved. An id keeps its meaning for the life of the pull request."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from qflow.landing.orders import Order


class NumberedEdit(NamedTuple):
    #: What the edit is for, such as a review comment.
    subject: int | str
    digest: str
    #: Approvals that were waiting when the offer was made, and so cannot mean it.
    earlier_orders: list[int]


@dataclass
class ProposalIds:
    letter: str
    #: The first has the number 1. This is what a comment's state stores.
    edits: list[NumberedEdit]

    @classmethod
    def read(cls, letter: str, stored: Iterable[Sequence[object]]) -> Self:
        return cls(letter, [NumberedEdit._make(edit) for edit in stored])

    def find(self, digest: str) -> str | None:
        numbers = (number for number, edit in enumerate(self.edits, 1) if edit.digest == digest)
        return next((f"{self.letter}{number}" for number in numbers), None)

    def assign(self, subject: int | str, digest: str, waiting: Sequence[Order]) -> str:
        """The id that this edit had, or a new one."""
        if known := self.find(digest):
            return known
        self.edits.append(NumberedEdit(subject, digest, [order.comment_id for order in waiting]))
        return f"{self.letter}{len(self.edits)}"

    def shown(self, id: str, order: Order) -> NumberedEdit | None:
        """The edit, if it was on offer when this approval was written, so that its writer could have read it."""
        number = int(id[1:]) if re.fullmatch(rf"{self.letter}[1-9]\d{{0,5}}", id) else 0
        edit = self.edits[number - 1] if 0 < number <= len(self.edits) else None
        return edit if edit and order.comment_id not in edit.earlier_orders else None

    def refusal(self, order: Order) -> str:
        """Why the whole approval is refused. "P1 but not P2" must not approve P2."""
        if order.refusal or all(id[0] == self.letter and id[1:].isdecimal() for id in order.command.arguments):
            return order.refusal
        return f"Nothing was applied. Give only ids, as in `/qflow approve {self.letter}1 {self.letter}3`."

    def approvers(self, orders: Sequence[Order]) -> dict[str, str]:
        """Who approved each edit, by its digest."""
        granted = ((id, order) for order in orders if not self.refusal(order) for id in order.command.arguments)
        return {edit.digest: order.author for id, order in granted if (edit := self.shown(id, order))}
