"""Reads the texts out of a source file, with one extractor for each family of languages."""

from collections.abc import Callable, Iterable

from qflow.suites.triangulate.source.extractors import javascript, literals, python, templates
from qflow.suites.triangulate.source.phrases import SourcePhrase, with_holes

_FAMILIES: dict[str, Callable[[str], Iterable[SourcePhrase]]] = {
    """.html .htm .vue .svelte .astro .cshtml .razor .jinja .jinja2 .j2 .twig .erb .hbs .liquid .njk .ejs .jsp .tmpl
    .gohtml .heex .eex .php .mako .mak .pt .tpl .mustache .handlebars .xhtml .jspx .gsp .vm
    .aspx .ascx""": lambda text: templates.phrases(text, javascript.phrases),
    ".js .mjs .cjs .jsx .tsx": javascript.phrases,
    ".ts": lambda text: javascript.phrases(text, jsx=False),
    ".py": python.phrases,
    ".rb .ex .haml .slim .coffee .graphql .graphqls .gql": lambda text: literals.phrases(text, comment="#"),
    ".cs .java .kt .go .rs .scala .swift .dart .pug": literals.phrases,
}
_EXTRACTORS = {suffix: extractor for suffixes, extractor in _FAMILIES.items() for suffix in suffixes.split()}
SUFFIXES = frozenset(_EXTRACTORS)
_LONGEST_TEXT = 600


def phrases_of(text: str, suffix: str) -> list[SourcePhrase]:
    """In the order of the file. A file that is nested too deeply to be read has none."""
    try:
        found = list(_EXTRACTORS[suffix](text))
    except RecursionError:
        return []
    return [each._replace(text=with_holes(each.text)) for each in found if 1 < len(each.text.strip()) <= _LONGEST_TEXT]
