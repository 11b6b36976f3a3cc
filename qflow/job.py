"""One run of the action: what a mode's hosted flow is given to work with."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from qflow import config
from qflow.errors import QflowError
from qflow.github import pulls, workspace
from qflow.github.comments import Comment, Conversation
from qflow.github.errors import Forbidden
from qflow.github.event import Event
from qflow.github.pulls import PullRequest
from qflow.github.runs import Run
from qflow.report.markdown import Document, link
from qflow.settings import Settings
from qflow.workspace.checkout import Checkout, Remote, open_checkout

if TYPE_CHECKING:
    from qflow.github.client import GitHub

# The workspace of these events may hold code from a pull request that the event does not name.
_UNTRUSTED_WORKSPACE = ("workflow_run", "merge_group", "check_run", "check_suite")


class NothingToDo(Exception):
    """Ends the run with success; the message is the reason."""


class Job:
    def __init__(self, event: Event, inputs: Settings) -> None:
        self.event = event
        #: The inputs alone, without the config file.
        self.inputs = inputs
        #: What could not be done, though the run went on. They head the summary.
        self.warnings: list[QflowError] = []
        self._pulls: dict[int, PullRequest] = {}
        self._configs: dict[str | None, config.Config] = {}
        self._conversations: dict[int, Conversation] = {}
        self._merge_bases: dict[tuple[str, str], str] = {}

    @cached_property
    def github(self) -> GitHub:
        from qflow.github.client import GitHub

        return GitHub(self.event.repository, self.inputs.github_token, self.event.api_url, self.event.graphql_url)

    @cached_property
    def pull_number(self) -> int | None:
        return self.inputs.pr_number or (self._fork_of_run() if self.inputs.stage == "fork" else self.event.pull_number)

    def _fork_of_run(self) -> int:
        """From the event and the API alone: whatever that run itself produced is the fork's to forge."""
        if self.event.name != "workflow_run":
            raise QflowError(f"`stage: fork` cannot follow a {self.event.name} event", "run it on `workflow_run`")
        run = Run.parse(self.event.get("workflow_run"))
        if (pull := pulls.of_run(self.github, run)) is None or not pull.is_fork:
            raise NothingToDo("the run is not of a fork's open pull request")
        self._pulls[pull.number] = pull
        return pull.number

    @property
    def default_branch(self) -> str:
        return str(self._repository["default_branch"])

    @property
    def repository_id(self) -> str:
        return str(self._repository["node_id"])

    @cached_property
    def _repository(self) -> Any:
        return self.event.get("repository") or self.github.get("", needs="contents: read")

    @property
    def posts(self) -> bool:
        """Whether this job may leave anything on GitHub."""
        return not self.inputs.dry_run and self.inputs.stage != "prepare"

    @cached_property
    def settings(self) -> Settings:
        """Inputs and config, for the event's pull request if it has one."""
        if self.pull_number:
            return self.settings_for(self.pull(self.pull_number))
        if self.event.name in _UNTRUSTED_WORKSPACE or not self.has_checkout:
            return config.configure(self.inputs, self._config_at(None, " on the default branch"))
        on_default = self.event.ref == f"refs/heads/{self.default_branch}"
        settings = config.from_disk(self.inputs)
        return (
            settings
            if on_default and workspace.commit_in(self.inputs.root) == self.event.sha
            else self._granted(settings)
        )

    @cached_property
    def has_checkout(self) -> bool:
        """Whether an earlier step of this job put files in the workspace."""
        return workspace.is_filled_by_this_job(self.inputs.root, self.event.sha)

    def settings_for(self, pull: PullRequest) -> Settings:
        """Inputs, and the config of the base branch: a pull request cannot grant itself anything."""
        settings = config.configure(self.inputs, self._config_at(pull.base_ref, f" on {pull.base_ref}"))
        if pull.base_ref != pull.default_branch:
            settings = self._granted(settings)
        if not (free := config.keys_marked(settings.mode, "x-from-head")):
            return settings
        head = self._config_at(pull.head_sha, " in this pull request").get(settings.mode, {})
        return replace(settings, config={**settings.config, **{key: head[key] for key in free if key in head}})

    def _granted(self, settings: Settings) -> Settings:
        """Only the default branch grants credentials and origins: a pull request's author can push any other."""
        keys, path = config.keys_marked(settings.mode, "x-from-default-branch"), self.inputs.config_path
        content = pulls.read_file(self.github, path)
        default = config.parse(content, path, " on the default branch").get(settings.mode, {}) if content else {}
        for key in (key for key in keys if settings.config.get(key, default.get(key)) != default.get(key)):
            cause = f"`{settings.mode}.{key}` is read only from {self.default_branch}, and this branch's differs"
            self.warnings.append(QflowError(cause, f"merge that change to {path} first"))
        kept = {key: value for key, value in settings.config.items() if key not in keys}
        return replace(settings, config=kept | {key: default[key] for key in keys if key in default})

    def changed_files(self, pull: PullRequest) -> dict[str, str | None]:
        """As `pulls.changed_files`. Git is asked only past the end of GitHub's list, and not about renames."""
        if (listed := pulls.changed_files(self.github, pull)) is not None:
            return listed
        with self.checkout(pull.head_sha) as checkout:
            checkout.fetch(base := self.merge_base(pull.base_ref, pull.head_sha))
            paths = checkout.git.paths(
                "diff", "--name-only", "--no-renames", "--diff-filter=d", "-z", base, checkout.sha
            )
            return {path: path for path in paths}

    def pull(self, number: int) -> PullRequest:
        """The pull request as it was when this run first asked, which may be newer than the event."""
        if number not in self._pulls:
            self._pulls[number] = pulls.get(self.github, number)
        return self._pulls[number]

    def merge_base(self, base: str, head: str) -> str:
        if (base, head) not in self._merge_bases:
            self._merge_bases[base, head] = pulls.merge_base(self.github, base, head)
        return self._merge_bases[base, head]

    def checkout(self, sha: str) -> AbstractContextManager[Checkout]:
        remote = Remote(f"{self.event.repository_url}.git", self.inputs.github_token)
        # Only a repair runs the repository's tools, which need the files as CI had them.
        return open_checkout(remote, sha, verbatim=self.inputs.mode != "auto-fix-ci")

    def conversation(self, pull: PullRequest) -> Conversation:
        return self._conversations.setdefault(pull.number, Conversation(self.github, pull.number))

    def find_comment(self, pull: PullRequest, fresh: bool = False) -> Comment | None:
        """This mode's one comment; its `state` is what `comment` was last given."""
        return self.conversation(pull).find(self.inputs.mode, fresh)

    def comment(
        self, pull: PullRequest, document: Document, state: Mapping[str, Any] | None = None, key: str | None = None
    ) -> Comment | None:
        """Create or edit this mode's one comment, or that with `key`. None in a dry run, or if the token may not."""
        if self.posts:
            with self.warning_if_forbidden(pull):
                return self.conversation(pull).put(key or self.inputs.mode, document, state, self._summary_link)
        return None

    @contextmanager
    def warning_if_forbidden(self, pull: PullRequest) -> Iterator[None]:
        try:
            yield
        except Forbidden as error:
            help = "a fork's token is read-only, so the report is in the job summary"
            self.warnings.append(
                QflowError(error.cause, help if pull.is_fork and not self.event.has_secrets else error.help)
            )

    def open_draft(self, branch: str, base: str, title: str, document: Document) -> PullRequest:
        """Open a draft pull request for a branch that was pushed, or update the one that is open."""
        return pulls.open_draft(self.github, branch, base, title, document.render(pulls.BODY_LIMIT, self._summary_link))

    @property
    def _summary_link(self) -> str:
        return link("the job summary", self.event.run_url)

    def _config_at(self, ref: str | None, where: str) -> config.Config:
        if ref not in self._configs:
            path = self.inputs.config_path
            self._configs[ref] = config.parse(pulls.read_file(self.github, path, ref), path, where)
        return self._configs[ref]
