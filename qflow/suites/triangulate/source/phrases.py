"""A text in a source file, with what the code around it says about its use."""

import re
from functools import lru_cache
from typing import NamedTuple

from qflow.text.words import split_camel_case, vocabulary, words

# Stands for a value that is filled in at run time.
HOLE = "\ue001"
# The cues of a text that stands between tags, and of a tag that names a component.
CONTENT, COMPONENT = "<content>", "<component>"
# The roles of plain markup, and of a component whose name does not say what it renders.
PLAIN, UNKNOWN = "text", "unknown"

TRANSLATORS = vocabulary(
    """_ __ t $t tc $tc tr trn trstring trans translate transloco instant i18n i18nkey l lang localizer localize
    gettext ugettext ngettext pgettext npgettext gettext_lazy ugettext_lazy ngettext_lazy pgettext_lazy lazy_gettext
    gettext_noop _e esc_html__ esc_html_e formatmessage getmessage getstring msg"""
)
# The last word of a name that is given a text for people to read: `label`, `aria-label`, `submitText`.
_LABELLING = vocabulary(
    """label title text caption heading header placeholder description message alt tooltip content hint error
    success flash alert verbose plural"""
)
_PLACEHOLDER = re.compile(r"\{\{[^{}]*\}\}|[$#%]?\{[^{}]*\}|\$t\([^()]*\)|%(?:\(\w+\)|\[\d\]|\d\$)?[sdv]")
# Django's and Flask's `/<int:id>/` looks like a tag.
_ROUTE_PARAMETER = re.compile(r"(?<![^/])<[\w:]+>(?![^/])")
_TAG = re.compile(r"</?\w[^<>]*>")
_ROLES = {
    word: role
    for role, names in {
        "control": "a summary button btn link tab menuitem trigger submit reset",
        "field": "label select textarea input field checkbox radio switch",
        "heading": "h1 h2 h3 h4 h5 h6 caption legend heading title",
        "column": "th columnheader",
        "option": "option",
    }.items()
    for word in names.split()
}


class SourcePhrase(NamedTuple):
    text: str
    line: int
    # The function, attribute, key or variable that the text is given to.
    cue: str = ""
    # The kinds of element that it stands in: those of `_ROLES`, PLAIN or UNKNOWN. Empty in code.
    roles: frozenset[str] = frozenset()
    # The attributes of its element, as written.
    attributes: str = ""
    # The translation key through which the text was found, and the place of its definition.
    key: str = ""
    definition: str = ""

    @property
    def is_shown(self) -> bool:
        """Written for people to read, rather than a string that could be anything."""
        return bool(self.key) or _is_labelling(self.cue)


class Tag(NamedTuple):
    """An element of markup, with the roles that it has or inherits."""

    name: str = ""
    roles: frozenset[str] = frozenset()
    attributes: str = ""

    @property
    def is_component(self) -> bool:
        return self.name[:1].isupper() or "-" in self.name

    def child(self, name: str, attributes: str, *kinds: str) -> "Tag":
        """`kinds` are the values of its `role` and `type` attributes."""
        parts = words(split_camel_case(name))
        named = (*kinds, "".join(parts[-2:]), *parts[-1:])
        inherited = self.roles - {PLAIN, UNKNOWN}
        if role := next(filter(None, map(_ROLES.get, named)), ""):
            return Tag(name, inherited | {role}, attributes)
        own = UNKNOWN if Tag(name).is_component else PLAIN
        return Tag(name, inherited or frozenset({own}), self.attributes if inherited else attributes)

    def holding(self, phrase: SourcePhrase) -> SourcePhrase:
        return phrase if phrase.roles else phrase._replace(roles=self.roles, attributes=self.attributes)


def with_holes(text: str) -> str:
    """The text as a page shows it: without tags, and with a hole for each placeholder."""
    untagged = _TAG.sub("", _ROUTE_PARAMETER.sub(HOLE, text).replace("<br", " <br"))
    return " ".join(_PLACEHOLDER.sub(HOLE, untagged).split())


@lru_cache(maxsize=4096)
def _is_labelling(cue: str) -> bool:
    last = words(split_camel_case(cue.replace("verbose_name", "verbose")))[-1:]
    return cue.lower() in TRANSLATORS or not _LABELLING.isdisjoint(last)
