"""The texts that a repository's files have given up, and the texts that may have taken their place."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from qflow.suites.live.labels import normal
from qflow.suites.triangulate.source import past
from qflow.suites.triangulate.source.index import File, Occurrence, SourceIndex, SourceRepository
from qflow.suites.triangulate.source.phrases import with_holes


class Loss(NamedTuple):
    file: File
    text: str
    # What shows that the file had it.
    record: str
    # The new text nearest to where it stood.
    heir: Occurrence | None
    # Where a catalogue is the record, the files that it lists for the text: in any other, the text is new.
    homes: frozenset[File] | None = None


def losses_for(source: SourceIndex, label: str, data: Sequence[str]) -> list[Loss]:
    losses = (loss for repository in source.repositories for loss in _losses_of(repository))
    return [loss for loss in losses if source.spells(loss.text, label, data)]


@lru_cache(maxsize=32)
def _losses_of(repository: SourceRepository) -> list[Loss]:
    files = {file.path: file for file in repository.files}
    return [*_in_commits(repository, files), *_in_catalogs(repository, files)]


def _in_commits(repository: SourceRepository, files: dict[str, File]) -> Iterator[Loss]:
    for trace, added in past.committed(repository.tree, files):
        if not (file := files[trace.path]).has(trace.text):
            new = [site for site in _shown(file) if _key(site) in added]
            yield Loss(file, _wording(repository, trace.text), trace.record, _nearest(new, trace.line))


def _in_catalogs(repository: SourceRepository, files: dict[str, File]) -> Iterator[Loss]:
    traces = [trace for entry in repository.extracted for trace in past.catalogued(*entry, repository.tree, files)]
    homes = defaultdict(set)
    for trace in traces:
        homes[normal(trace.text)].add(files[trace.path])
    for trace in traces:
        if not (file := files[trace.path]).has(trace.text):
            new = [site for site in _shown(file) if file not in homes[normal(_key(site))]]
            listed = frozenset(homes[normal(trace.text)])
            yield Loss(file, _wording(repository, trace.text), trace.record, _nearest(new, trace.line), listed)


def _shown(file: File) -> Iterator[Occurrence]:
    return (Occurrence(file, position) for position, phrase in enumerate(file.phrases) if phrase.is_shown)


def _key(site: Occurrence) -> str:
    return site.phrase.key or site.phrase.text


def _nearest(sites: list[Occurrence], line: int) -> Occurrence | None:
    return min(sites, key=lambda site: abs(site.phrase.line - line), default=None)


def _wording(repository: SourceRepository, key: str) -> str:
    return with_holes(repository.messages[key][0]) if key in repository.messages else key
