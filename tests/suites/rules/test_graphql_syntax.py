"""The request reader accepts what graphql-core accepts, and finds each name at the same place."""

import pytest
from graphql import FieldNode, GraphQLSyntaxError, ObjectFieldNode, Visitor, parse, visit
from graphql.language import ArgumentNode
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from qflow.suites.rules.data_validity.graphql.syntax import GraphqlField, GraphqlSyntaxError, read_request

REQUESTS = [
    "query Cart ( $id : [ ID ! ] ! = 1 ) { c : cart ( id : $id , at : -1.5e3 ) { id ... on Cart { n } ... Sum } }",
    '"Adds" mutation { add ( command : { note : """a"b""" lines : [ { sku : "a\\"" } { } ] } ) @skip { ... { id } } }',
    "query Me { me # who\n { id } } fragment Sum on Cart @live { total }",
]
ODD = ['"', '""', '"\\d"', "01", "1a", "1.", "é", "..", "?", "}", "on", "$", "'a'"]


class Places(Visitor):
    def __init__(self):
        super().__init__()
        self.found = []

    def enter(self, node, *_):
        if node.kind in ("directive", "variable_definition"):
            return self.SKIP
        # graphql-core lets an empty selection pass, which the specification does not.
        assume(node.kind != "selection_set" or node.selections)
        if isinstance(node, FieldNode | ArgumentNode | ObjectFieldNode):
            self.found.append((node.name.value, node.name.loc.start))
        return None


def places(items):
    for item in items:
        yield from [(item.name, item.start)] if hasattr(item, "name") else ()
        yield from places(item.arguments) if isinstance(item, GraphqlField) else ()
        yield from places(item.selections if hasattr(item, "selections") else sum(item.objects, []))  # noqa: RUF017


@settings(derandomize=True, deadline=None, max_examples=600)
@given(st.sampled_from(REQUESTS), st.integers(0, 40), st.integers(0, 2), st.lists(st.sampled_from(ODD), max_size=1))
def test_it_agrees_with_graphql_core_on_damaged_requests(request_text, at, dropped, added):
    tokens = request_text.split(" ")
    assume(at > 1 or not dropped)
    text = " ".join([*tokens[:at], *added, *tokens[at + dropped :]])
    try:
        visit(parse(text), expected := Places())
    except GraphQLSyntaxError:
        with pytest.raises(GraphqlSyntaxError):
            read_request(text)
    else:
        assert list(places(read_request(text))) == expected.found


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{ a(b: ) }", "Expected a value, found ')'."),
        ("{ a", "Expected a name, found the end."),
        ("{a" * 999, "deeply"),
    ],
)
def test_an_error_says_what_was_expected(text, message):
    with pytest.raises(GraphqlSyntaxError) as raised:
        read_request(text)
    assert message in str(raised.value)
