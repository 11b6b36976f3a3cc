"""What an order asks for, before any plan is looked at. Fields are named as the slots in forms.yaml are."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Phrase:
    """Words of the comment. Unless they are quoted, they may describe text and not be it."""

    text: str = ""
    is_quoted: bool = False

    def __bool__(self) -> bool:
        return bool(self.text) or self.is_quoted


@dataclass(frozen=True)
class ReplaceText:
    old: Phrase
    new: Phrase
    # The form itself says that one text takes the other's place, as "s/a/b/" does and "a should be b" does not.
    is_explicit: bool = False
    # In "s/a/b", the new text needs no quotes.
    is_command: bool = False


@dataclass(frozen=True)
class Respell:
    """Only the right spelling is given, and the line supplies the wrong one."""

    new: Phrase


@dataclass(frozen=True)
class Recase:
    old: Phrase
    case: str


@dataclass(frozen=True)
class InsertText:
    side: str
    old: Phrase
    new: Phrase = Phrase()
    mark: str = ""


@dataclass(frozen=True)
class RemoveText:
    """With no field set, it is "remove it"."""

    texts: tuple[Phrase, ...] = ()
    # The block or the piece of the line that goes. `texts` then only say which.
    unit: str = ""
    part: str = ""
    count: str = ""


@dataclass(frozen=True)
class SetValue:
    new: Phrase
    subject: Phrase = Phrase()
    part: str = ""
    is_rewording: bool = False
    also: str = ""


@dataclass(frozen=True)
class SetBox:
    state: str
    subject: Phrase = Phrase()
    count: str = ""
    note: Phrase = Phrase()
    note_verb: str = ""


@dataclass(frozen=True)
class SetRank:
    """A tier or a priority."""

    new: Phrase
    old: Phrase = Phrase()
    subject: Phrase = Phrase()
    rank_name: str = ""
    # "least" in "at least P1", which P0 already is.
    bound: str = ""
    unit: str = ""
    count: str = ""


@dataclass(frozen=True)
class AddText:
    texts: tuple[Phrase, ...]
    # What the text is, or the list that it joins.
    list: str = ""
    where: str = ""
    ranks: tuple[Phrase, ...] = ()
    requirement: Phrase = Phrase()
    field: Phrase = Phrase()


@dataclass(frozen=True)
class MoveBlock:
    list: str = ""


@dataclass(frozen=True)
class RestorePart:
    """Something that the template has and the plan lacks."""

    name: Phrase
    value: Phrase = Phrase()


Intent = (
    ReplaceText
    | Respell
    | Recase
    | InsertText
    | RemoveText
    | SetValue
    | SetBox
    | SetRank
    | AddText
    | MoveBlock
    | RestorePart
)
