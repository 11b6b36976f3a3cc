"""A comment's body taken apart: the reviewer's own words, what they quote, and the changes they attach."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from qflow.comments.classification import CommentSeverity
from qflow.text.sentences import sentences

_MARKDOWN = MarkdownIt().disable(["inline", "html_block", "code", "lheading", "reference"])
_MARKUP = re.compile(r"<!--|-->|</?details\b[^<>]{0,40}>|<summary\b[^<>]{0,40}>|</summary>", re.IGNORECASE)
_FIX_FOLD = re.compile(r"fix|suggest|propos|diff|patch|change|edit|wording|rewrite|update", re.IGNORECASE)
_NOISE_FOLD = re.compile(r"prompt|learning|analysis|script|tools|walkthrough|review (?:details|info)", re.IGNORECASE)
_LABEL_LINE = re.compile(r"_[^_\n]{1,40}_(?: ?\| ?_[^_\n]{1,40}_)+|_[^\w\s][^_\n]{1,40}_")
_BADGE = re.compile(r"!\[([^\[\]\n]{0,60})\]\([^()\s]{0,300}\)")
_PREFIX = re.compile(
    r"^(?:(\*\*)?(?P<level>critical|high|major|medium|minor|low|trivial)(?:\*\*)?:"
    r"|\*\*(?:issue|suggestion|nitpick|question|praise|todo)(?: \([\w ,-]{1,30}\))?:\*\*|\[nitpick\]) ?",
    re.IGNORECASE,
)
_ALSO = re.compile(
    r"\balso applies to:? (?:lines? )?((?:L?\d{1,6}(?: ?[-–] ?L?\d{1,6})?(?:,? and |, ?)?)+)\.?", re.IGNORECASE
)
_ADDRESSED = re.compile(r"^\W{0,4}(?:addressed|resolved) in commits? [0-9a-f]{7}", re.IGNORECASE)
_FOOTER = re.compile(
    r"^\W{0,4}(?:copilot uses ai|committable suggestion skipped|(?:react|reply) with|was this helpful"
    r"|_?sources?: |spotted by)",
    re.IGNORECASE,
)
_BASIS = re.compile(
    r"(?:^|(?<=[.!?] ))(?:As per (?:the )?(?:coding guidelines|path instructions)|Based on learnings).*", re.MULTILINE
)
_LEVELS = {"critical": CommentSeverity.CRITICAL} | dict.fromkeys(("high", "major"), CommentSeverity.MAJOR)
_LEVELS |= dict.fromkeys(("medium", "minor", "low", "trivial"), CommentSeverity.MINOR)


@dataclass(frozen=True)
class CommentBody:
    """`prose` keeps inline Markdown and list markers. Blocks have LF line ends and end with one unless empty."""

    prose: str
    quotes: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()
    diffs: tuple[str, ...] = ()
    code: tuple[str, ...] = ()
    # From "Also applies to": the first and last line of each range.
    also: tuple[tuple[int, int], ...] = ()
    severity: CommentSeverity | None = None
    addressed: bool = False
    # The last sentence before the first block.
    lead_in: str = ""
    # A block stands in a fold whose title calls it the fix.
    has_fix_fold: bool = False
    has_broken_fence: bool = False

    @property
    def has_block(self) -> bool:
        return bool(self.suggestions or self.diffs)

    @cached_property
    def own_words(self) -> str:
        """Without the guideline or the learning that a bot quotes at the end."""
        return _BASIS.sub("", self.prose).strip() or self.prose


class _Folds:
    """Follows HTML comments and <details> folds, which open and close across Markdown blocks."""

    def __init__(self) -> None:
        self.summaries: list[str] = []
        self.in_comment = False
        self.in_summary = False

    @property
    def is_open_text(self) -> bool:
        return not (self.summaries or self.in_comment)

    @property
    def may_hold_a_fix(self) -> bool:
        return not self.in_comment and all(
            _FIX_FOLD.search(summary) and not _NOISE_FOLD.search(summary) for summary in self.summaries
        )

    def visible(self, text: str) -> str:
        kept, start = [], 0
        for tag in _MARKUP.finditer(text):
            if text[tag.start() - 1 : tag.start()] != "`":
                kept.append(self._read(text[start : tag.start()]))
                self._follow(tag[0].lower(), kept)
                start = tag.end()
        return "".join([*kept, self._read(text[start:])])

    def _read(self, text: str) -> str:
        if self.in_summary and self.summaries:
            self.summaries[-1] = (self.summaries[-1] + text)[:200]
        return text if self.is_open_text else ""

    def _follow(self, tag: str, kept: list[str]) -> None:
        if tag == "-->" and self.is_open_text:
            kept.append(tag)
        elif tag in ("<!--", "-->"):
            self.in_comment = tag == "<!--"
        elif self.in_comment:
            return
        elif tag.startswith("<details"):
            self.summaries.append("")
        elif tag.startswith("</details"):
            del self.summaries[-1:]
        else:
            self.in_summary = tag.startswith("<summary")


@lru_cache(maxsize=8192)
def read_body(text: str) -> CommentBody:
    source = re.sub(r"\r\n?", "\n", text).split("\n")
    folds = _Folds()
    paragraphs: list[str] = []
    quotes: list[str] = []
    blocks: dict[str, list[str]] = {"suggestion": [], "diff": [], "": []}
    quoted, lead_in, has_fix_fold, has_broken_fence, runs_on = 0, "", False, False, False
    for token in _MARKDOWN.parse("\n".join(source)):
        quoted += token.nesting if token.tag == "blockquote" else 0
        if token.type == "fence" and not quoted and folds.may_hold_a_fix:
            language = token.info.strip().lower()
            if language in ("suggestion", "diff") and not (blocks["suggestion"] or blocks["diff"]):
                lead_in = "" if folds.summaries else _last_sentence(paragraphs)
            has_fix_fold |= bool(folds.summaries)
            # A fence inside a suggestion closes it early. The rest then runs straight on, up to another bare fence.
            has_broken_fence |= _is_unclosed(token) or (runs_on and not language)
            runs_on = language == "suggestion" and any(line.strip() for line in source[(token.map or [0, 0])[1] :][:1])
            blocks.get(language, blocks[""]).append(token.content)
        elif token.type == "inline" and token.map:
            lines = source[token.map[0] : token.map[1]]
            quote, own = _split_quote(lines) if quoted else ("", "\n".join(lines))
            quotes.append(folds.visible(quote).strip())
            paragraphs.append(folds.visible(own).strip())
    prose, severity = _without_labels("\n\n".join(filter(None, paragraphs)))
    return CommentBody(
        prose=_ALSO.sub("", prose).strip(),
        quotes=tuple(filter(None, quotes)),
        suggestions=tuple(blocks["suggestion"]),
        diffs=tuple(blocks["diff"]),
        code=tuple(blocks[""]),
        also=_ranges(prose),
        severity=severity,
        addressed=any(_ADDRESSED.match(paragraph) for paragraph in paragraphs),
        lead_in=lead_in,
        has_fix_fold=has_fix_fold,
        has_broken_fence=has_broken_fence,
    )


def _last_sentence(paragraphs: list[str]) -> str:
    return "".join(sentences(_BASIS.sub("", "\n".join(paragraphs))[-1000:], any_case=True)[-1:])


def _is_unclosed(fence: Token) -> bool:
    first, end = fence.map or (0, 0)
    return end - first != len(fence.content.splitlines()) + 2


def _split_quote(lines: list[str]) -> tuple[str, str]:
    """People answer right under a quotation, where Markdown would carry the quotation on."""
    marked = [line.lstrip().startswith(">") for line in lines]
    quote = [re.sub(r"^[\s>]+", "", line) for line, mark in zip(lines, marked, strict=True) if mark]
    return "\n".join(quote), "\n".join(line for line, mark in zip(lines, marked, strict=True) if not mark)


def _without_labels(text: str) -> tuple[str, CommentSeverity | None]:
    """Drops bots' label lines, badges, prefixes and footers, and keeps the severity that they state last."""
    labels, kept = _BADGE.findall(text), []
    for line in _BADGE.sub("", text).split("\n"):
        if _LABEL_LINE.fullmatch(line.strip()):
            labels.append(line.replace("_", " "))
        elif prefix := _PREFIX.match(line):
            labels.append(prefix["level"] or "")
            reopened = "**" if prefix[0].count("**") == 1 and not line[prefix.end() :].startswith("**") else ""
            kept.append(reopened + line[prefix.end() :].lstrip("* "))
        elif not (_FOOTER.match(line) or _ADDRESSED.match(line)):
            kept.append(line)
    stated = [_LEVELS[word] for word in " ".join(labels).lower().split() if word in _LEVELS]
    return "\n".join(kept).strip(), stated[-1] if stated else None


def _ranges(prose: str) -> tuple[tuple[int, int], ...]:
    listed = " ".join(_ALSO.findall(prose))
    return tuple((int(first), int(last or first)) for first, last in re.findall(r"(\d+)(?: ?[-–] ?L?(\d+))?", listed))
