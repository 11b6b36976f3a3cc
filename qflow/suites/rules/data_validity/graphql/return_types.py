"""Works out which type a field returns, where a Markdown reference lists types but not who returns them."""

from collections.abc import Collection
from functools import lru_cache

from qflow.suites.references.schema import Schema

MONEY_FIELDS = frozenset({"amount", "formattedAmount"})


def guess_type(schema: Schema, parent: str, field: str, selected: Collection[str]) -> str:
    """The listed type that both the field's name and its selection point to; empty if there is doubt."""
    names = _output_types(schema)
    named = next((names[name] for name in _spellings(parent, field) if name in names), "")
    if not named and "moneytype" in names and _is_money(field, selected):
        named = names["moneytype"]
    if not named:
        return ""
    known = _known(schema, named, selected)
    if known == len(selected) or (parent == "query" and named.lower().startswith(field.lower().removesuffix("s"))):
        return named
    best = max(_known(schema, other, selected) for other in names.values())
    return named if known == best and 2 * known >= len(selected) else ""


@lru_cache(maxsize=1)
def _output_types(schema: Schema) -> dict[str, str]:
    return {name.lower(): name for name in schema.types if not name.startswith("Input")}


def _spellings(parent: str, field: str) -> list[str]:
    name = field.lower().replace("_", "")
    single = name.removesuffix("s")
    if field == "items":
        # The items of a ProductConnection are products, and those of a cart are line items.
        element = parent.lower().removesuffix("connection") if parent.endswith("Connection") else ""
        return [element, f"{element}type"] if element else ["lineitemtype"] if parent.startswith("Cart") else []
    if parent == "mutation":
        made = name.removeprefix("create").partition("from")[0]
        about_cart = "cart" in made or name in ("additem", "additems", "addcoupon", "removecoupon")
        return [f"{name}resulttype", "carttype" if about_cart else f"{made}type", f"customer{made}type"]
    if parent == "query":
        return [f"{single}connection"] if single != name else [name, f"{name}type", f"customer{name}type"]
    return [name, f"{name}type", single, f"{single}type"] if parent else []


def _is_money(field: str, selected: Collection[str]) -> bool:
    return field.lower().endswith(("total", "price", "amount")) and not MONEY_FIELDS.isdisjoint(selected)


def _known(schema: Schema, name: str, selected: Collection[str]) -> int:
    return len(schema.types[name].keys() & selected)
