"""Which sources there are for a plan, in the order in which they are tried. Each is read once, when first needed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from qflow.comments.config import JiraSite
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.repository import PlanRepository
from qflow.comments.research import jira
from qflow.comments.research.evidence import ResearchSource, ResearchSourceKind
from qflow.comments.research.hosts import Host
from qflow.comments.research.questions import knowledge
from qflow.errors import QflowError

_MOST_LINKS = 5
_MOST_FILES = 60


class Library:
    def __init__(
        self, repository: PlanRepository, own_host: Host | None = None, description: str = "", is_public: bool = False
    ) -> None:
        """`description` is the pull request's. `is_public` says whether the report will be."""
        self._repository = repository
        self._config = repository.config.research
        self._description = description
        self._may_quote_private = self._config.quote_private or not is_public
        self._hosts = [Host(config) for config in self._config.github] + ([own_host] if own_host else [])
        for host in self._hosts:
            host.may_quote_private = self._may_quote_private
        self._read: dict[str, list[ResearchSource]] = {}
        #: Sources that could not be used, and why.
        self.notes: list[str] = []

    def sources_by_kind(self, plan: PlanFile | None) -> Iterator[list[ResearchSource]]:
        """The sources of each kind."""
        text = self._links_of(plan)
        yield self._enhancements(text)
        yield self._tickets(text)
        docs = self._repository.matching(self._config.docs)
        others = self._repository.plans_near(plan.path) if plan else []
        yield self._files(ResearchSourceKind.DOCS, [path for path in docs if path not in others], plan)
        yield self._files(ResearchSourceKind.DOCS, ["AGENTS.md"])
        yield self._files(ResearchSourceKind.PLAN, others, plan)
        yield self._upstream()
        template = self._repository.template
        yield self._files(ResearchSourceKind.TEMPLATE, [template.path] if template else [], plan)

    def _links_of(self, plan: PlanFile | None) -> str:
        """The plan's metadata and the pull request's description; for a test description, its plan's metadata too."""
        plans = [plan] if plan else []
        if plan and plan.is_yaml:
            named = (path for path in self._repository.plans_near(plan.path) if path in plan.text)
            plans += filter(None, map(self._repository.read, named))
        lines = (pair for each in plans for pair in zip(each.lines, each.outline.sections, strict=False))
        return "\n".join([*(line for line, section in lines if "metadata" in section.lower()), self._description])

    def _enhancements(self, text: str) -> list[ResearchSource]:
        # A host that the config names is read with its own token, even where it is also the action's.
        links = {url: host for host in reversed(self._hosts) for url in host.links(text)}
        wanted = list(links.items())[:_MOST_LINKS]
        return [source for url, host in wanted for source in self._once(url, partial(self._enhancement, host, url))]

    def _enhancement(self, host: Host, url: str) -> list[ResearchSource]:
        type = self._config.enhancement_type or knowledge()["enhancement-type"]
        return [replace(source, type=type) for source in host.read_link(url)]

    def _tickets(self, text: str) -> list[ResearchSource]:
        tickets = [(site, key) for site in self._config.jira for key in jira.ticket_keys(site, text)][:_MOST_LINKS]
        reads = {f"{site.url.rstrip('/')}/browse/{key}": partial(self._ticket, site, key) for site, key in tickets}
        return [source for name, read in reads.items() for source in self._once(name, read)]

    def _ticket(self, site: JiraSite, key: str) -> list[ResearchSource]:
        if not self._may_quote_private:
            raise QflowError("this repository is public", "set `research.quote-private` to quote Jira here")
        return [jira.read_ticket(site, key)]

    def _upstream(self) -> list[ResearchSource]:
        sources = []
        for upstream in self._config.upstream:
            if upstream.repository:
                url, files = upstream.repository.rstrip("/"), list(upstream.files)
                sources += self._once(
                    f"{url} ({', '.join(files)})", partial(self._remote_code, url, upstream.ref, files)
                )
            else:
                sources += self._files(ResearchSourceKind.UPSTREAM, self._repository.matching(upstream.files))
        return sources

    def _remote_code(self, url: str, ref: str | None, files: list[str]) -> list[ResearchSource]:
        host = next((host for host in self._hosts if url.startswith(f"{host.url}/")), None)
        if host is None:
            raise QflowError("its host is not allowed", "add the host to `research.github`")
        return host.read_files(ResearchSourceKind.UPSTREAM, url.removeprefix(f"{host.url}/"), ref, files)

    def _files(
        self, kind: ResearchSourceKind, paths: Sequence[str], but: PlanFile | None = None
    ) -> list[ResearchSource]:
        files = [file for file in map(self._repository.read, paths[:_MOST_FILES]) if file and file is not but]
        for file in files:
            self._read.setdefault(f"{kind} {file.path}", [ResearchSource(kind, file.path, file.text, path=file.path)])
        return [self._read[f"{kind} {file.path}"][0] for file in files]

    def _once(self, name: str, read: Callable[[], list[ResearchSource]]) -> list[ResearchSource]:
        if name not in self._read:
            try:
                self._read[name] = read()
            except QflowError as error:
                self._read[name] = []
                self.notes.append(f"{name}: {error.cause}; {error.help}")
        return self._read[name]
