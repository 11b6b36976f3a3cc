"""The fixes of a review that were not written: offered by id, and written once a writer approves."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice

from qflow.github import pulls
from qflow.landing.branch import APPROVER_TRAILER, PULL_TRAILER, Landing, NewCommit
from qflow.landing.offers import OfferedEdit
from qflow.landing.orders import Order, waiting_approvals
from qflow.landing.proposals import ProposalIds
from qflow.report.markdown import Bullets, commit_link
from qflow.suites.fixing.plan import FixPlan, content_with
from qflow.suites.hosted.fixes import MODE_TRAILER
from qflow.suites.review.outcome import FixRecord

MOST_OFFERS = 50
_TRAILER = "Qflow-Proposal"


@dataclass(frozen=True)
class CaseOffer:
    """One fix that is in doubt, or all of a case's proven ones, which may build on each other."""

    fixes: Sequence[FixRecord]

    @property
    def file(self) -> str:
        return self.fixes[0].before.file

    @property
    def summary(self) -> str:
        case = self.fixes[0].before
        return f"{case.id or case.title}: {'; '.join(f'{fix.summary} ({fix.rule})' for fix in self.fixes)}."

    @property
    def digest(self) -> str:
        cells = [(fix.before.id, fix.before[column], text) for fix in self.fixes for column, text in fix.cells.items()]
        return sha256(repr((self.file, self.fixes[0].before.title, cells)).encode()).hexdigest()[:16]


class FixOffers:
    """The ids are kept in the state of the mode's comment."""

    def __init__(self, landing: Landing) -> None:
        assert landing.pull
        self._landing, self._job, self._pull = landing, landing.job, landing.pull
        self.ids = self._read_ids()
        self.orders = waiting_approvals(self._job, self._pull, self._job.conversation(self._pull).comments())
        history = pulls.commits(self._job.github, self._pull) if self.orders else []
        # Each pull request counts from S1, and others may have been merged into this one's branch.
        own = (one for one in history if str(self._pull.number) in one.trailers(PULL_TRAILER))
        self._applied = {id: one.sha for one in own for id in one.trailers(_TRAILER)}

    def write_approved(self, plan: FixPlan) -> str | None:
        approvers, project = self.ids.approvers(self.orders), plan.reviewer.project
        files: dict[str, bytes] = {}
        written: dict[str, CaseOffer] = {}
        for offer in _offers(plan, with_proven=True):
            id = self.ids.find(offer.digest) if offer.digest in approvers else None
            if id and id not in self._applied:
                content = content_with(project, files.get(offer.file) or project.read(offer.file), offer.fixes)
                if content:
                    files[offer.file], written[id] = content, offer
        if not files:
            return None
        logins = dict.fromkeys(approvers[offer.digest] for offer in written.values())
        trailers = [(MODE_TRAILER, "review-suite"), *((_TRAILER, id) for id in written)]
        trailers += [(APPROVER_TRAILER, login) for login in logins]
        changes = [offer.summary for offer in written.values()]
        return self._landing.write(NewCommit(files, "Apply approved suite fixes", changes, trailers, is_approved=True))

    def edits(self, plan: FixPlan) -> list[tuple[CaseOffer, OfferedEdit]]:
        """Gives each its id. No command can apply one to a fork."""
        written: Mapping[str, bytes] = plan.files if self._landing.commit else {}
        found = list(islice(_with_contents(plan, written), MOST_OFFERS))
        if any(not self.ids.find(offer.digest) for offer, _, _ in found):
            # Another run may have given out ids meanwhile.
            self.ids = self._read_ids(fresh=True)
        edits = []
        for offer, old, new in found:
            id = self.ids.assign("", offer.digest, self.orders)
            doubt = offer.fixes[0].reason
            approval = "" if self._pull.is_fork else f"/qflow approve {id}"
            reason = f"Check it first: {doubt}." if doubt else "The case shows this to be right."
            edits.append((offer, OfferedEdit(offer.summary, reason, {offer.file: (old, new)}, approval)))
        return edits

    def answer_orders(self) -> None:
        for order in self.orders:
            fates = Bullets([f"**{id}:** {self._fate(id, order)}" for id in order.command.arguments])
            order.answer([self.ids.refusal(order) or fates], finished=not self._job.warnings)

    def _fate(self, id: str, order: Order) -> str:
        if sha := self._applied.get(id):
            return f"Applied in {commit_link(self._job.event.repository_url, sha)}."
        if not self.ids.shown(id, order):
            return "There was no such fix when this was written."
        return self._landing.why_not_written or "Not applied: its case has changed since."

    def _read_ids(self, fresh: bool = False) -> ProposalIds:
        comment = self._job.find_comment(self._pull, fresh)
        return ProposalIds.read("S", comment.state.get("proposals", []) if comment else [])


def _offers(plan: FixPlan, with_proven: bool) -> list[CaseOffer]:
    proven = defaultdict(list)
    for fix in plan.landed.fixes_that_were("applied") if with_proven else ():
        proven[fix.before.file, fix.before.line].append(fix)
    doubtful = ([fix] for fix in plan.landed.fixes_that_were("proposed"))
    return [CaseOffer(fixes) for fixes in (*proven.values(), *doubtful) if not fixes[0].before.sheet]


def _with_contents(plan: FixPlan, written: Mapping[str, bytes]) -> Iterator[tuple[CaseOffer, bytes, bytes]]:
    project = plan.reviewer.project
    for offer in _offers(plan, with_proven=not written):
        old = written.get(offer.file) or project.read(offer.file)
        if new := content_with(project, old, offer.fixes):
            yield offer, old, new
