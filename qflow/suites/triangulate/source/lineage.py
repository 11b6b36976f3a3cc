"""Whether one label took the place of another, or the two were different things all along."""

from qflow.suites.live.labels import ALIKE, key_words, likeness, normal
from qflow.suites.triangulate.source.elements import ElementSearch
from qflow.suites.triangulate.source.index import Occurrence, name_words
from qflow.workspace.git import Git

_COMMITS = "5"


def descends_from(new: ElementSearch, old_label: str) -> bool:
    site = new.anchors[0]
    if (renamed := _history(site, old_label)) is not None:
        return renamed
    if site.phrase.key and name_words(site.phrase.key.rpartition(".")[2]) == key_words(old_label):
        return True
    catalogued = {normal(text) for repository in new.source.repositories for text, _ in repository.messages.values()}
    if normal(old_label) in catalogued and not new.source.showing(old_label) and normal(new.label) in catalogued:
        return False
    # A catalogue that has the old text but not yet the new one was written before the change.
    is_newer = normal(old_label) in catalogued and normal(new.label) not in catalogued
    alike = likeness(old_label, new.label)
    # `Save` is as likely to have stood beside `Save draft` as to have replaced it.
    is_shortening = key_words(new.label) < key_words(old_label)
    return (alike > ALIKE and not is_shortening) or (is_newer and alike >= ALIKE)


def _history(site: Occurrence, old_label: str) -> bool | None:
    """Whether the commit that took the old text out of the file put the new one in its place. None if none did."""
    tree, phrase = site.file.tree, site.phrase
    path = phrase.definition.removeprefix(f"{tree.name}/").rpartition(":")[0] or site.file.path
    options = (
        "--no-textconv",
        "--no-ext-diff",
        "--no-show-signature",
        "--format=",
        "--unified=0",
        "--max-count",
        _COMMITS,
    )
    log = Git(tree.path).attempt("log", "--patch", *options, f"-S{old_label}", "--", path, timeout=30)
    removals = [
        hunk.casefold().splitlines()
        for hunk in log.stdout.decode(errors="replace").split("\n@@")
        if any(line.startswith("-") and old_label in line for line in hunk.splitlines())
    ]
    if not log.ok or not removals:
        return None
    new = normal(phrase.text)
    added, removed = (sum(line.count(new) for line in removals[0] if line.startswith(sign)) for sign in "+-")
    return added > (0 if new in normal(old_label) else removed)
