"""Fits an edit within a sentence to the words on either side of it."""

import re
from dataclasses import replace

from qflow.comments.edits.cutting import OPENS_A_CLAUSE
from qflow.comments.edits.fields import field_at
from qflow.comments.edits.plan_edit import PlanEdit, quoted
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.search import find
from qflow.comments.grammar.english import prose_of
from qflow.text.splices import Splice

_ARTICLE = re.compile(r"(?:\ban?|\bAn|(?:^|(?<=[.:*\-\"] ))A)(?= [*`]*$)")
_FIRST_WORD = re.compile(r"[*`]*(\w*)")
# How a word in lower case sounds, where its spelling settles that.
_SOUNDS = {"n": re.compile(r"(?:[ai]|e(?!u)|o(?!n[ec]))[a-z]+"), "": re.compile(r"[^\Waeiouhx\d][a-z]*[aeiouy][a-z]*")}
_JOINTS = (",", "and", "or")


def fitted(request: EditRequest, edit: PlanEdit) -> PlanEdit:
    """With the article and the capital that the new neighbours need, or doubted if they may not read together."""
    plan, mends = request.plan, list[Splice]()
    for splice in edit.splices:
        line, old = plan.span(plan.number_at(splice.start)), plan.text[splice.start : splice.end]
        if "\n" in old + splice.text or not (old + splice.text).strip():
            continue
        before, after = plan.text[line.start : splice.start], plan.text[splice.end : line.end]
        was, word = _first_word(old + after), _first_word(splice.text + after)
        if (article := _ARTICLE.search(before)) and word and word[0] != was[:1]:
            start = line.start + article.start()
            ending = next((ending for ending, sound in _SOUNDS.items() if sound.fullmatch(word)), None)
            if ending is not None and ending != article[0][1:]:
                mends.append(Splice(start, start + len(article[0]), article[0][0] + ending))
            elif ending is None and not find(plan, f"{article[0]} {word}"):
                edit = edit.doubted(f"{quoted(word)} may need another article")
        if splice.text:
            continue
        if _breaks_a_series(before, old, after):
            edit = edit.doubted("it may leave a comma or an “and” with nothing to join")
        field = field_at(plan, plan.number_at(splice.start))
        is_in_prose = not (field and request.is_setting(field))
        if is_in_prose and was.istitle() and after.partition(" ")[0].rstrip(".,").isalpha() and word.islower():
            mends += [Splice(splice.end, splice.end + 1, word[0].upper())] * bool(OPENS_A_CLAUSE.search(before))
    apart = (mend for mend in mends if not any(map(mend.overlaps, edit.splices)))
    return replace(edit, splices=(*edit.splices, *apart))


def _first_word(text: str) -> str:
    found = _FIRST_WORD.match(text)
    return found[1] if found else ""


def _breaks_a_series(before: str, old: str, after: str) -> bool:
    """As taking "view" or "edit" from "can view, add, and edit templates" does. An adverb is no member of one."""
    left, gone, right = (text.replace(",", " , ").split() for text in (before, old, after))
    rest = [*left, *right]
    if "," in gone and rest.count(",") == 1 and not {"and", "or"}.isdisjoint(rest[rest.index(",") + 1 :][:1]):
        return True
    if len(gone) > 2 or gone[0] in _JOINTS or gone[-1] in _JOINTS or gone[0].startswith("("):
        return False
    is_small = gone[-1].isalpha() and prose_of(old).is_only("SMALL_WORD", "INTENSIFIER")
    is_a_filler = is_small or gone[-1].endswith("ly")
    return not is_a_filler and any(word in _JOINTS for word in (*left[-1:], *right[:1]))
