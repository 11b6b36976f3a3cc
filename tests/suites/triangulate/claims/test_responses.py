"""Verdicts on assertions about an API's responses."""

from tests.suites.live.api.test_runner import HOLDING, TEAS, check
from tests.suites.live.helpers import case
from tests.suites.live.shop.site import HERE, edited_copy


def test_a_field_is_confirmed_only_where_source_and_docs_have_it(shop, tmp_path):
    fields = ["name is non-null", "price > 0", "tax > 0", "name = Assam"]
    cases = [case(1, TEAS, [HOLDING[0], *(f"[DATA label=teas] data.teas.0.{each}" for each in fields)])]
    ahead = edited_copy("source", tmp_path / "shop", ("api/schema.graphql", "price: Float", "cost: Float"))
    verdicts = [
        check(shop, tmp_path / "suites", cases, "--triangulate", "--docs", HERE / "docs", "--source", source).verdicts(
            "T-001"
        )
        for source in (HERE / "source", ahead)
    ]
    assert verdicts[0] == ["CONFIRMED", "CONFIRMED", "CONFIRMED", "UNGROUNDED", "UNGROUNDED"]
    assert verdicts[1] == ["CONFIRMED", "CONFIRMED", "UNGROUNDED", "UNGROUNDED", "UNGROUNDED"]


def test_a_case_listed_as_undocumented_needs_the_other_two_axes(shop, tmp_path):
    cases = [case(1, TEAS, ["[DATA label=teas] teas.0.tax > 0", "[DATA label=teas] teas.0.name = Assam"])]
    config = {"triangulate": {"undocumented": {"T-*": "project extension"}}}
    outcome = check(shop, tmp_path, cases, "--triangulate", "--source", HERE / "source", **config)
    assert outcome.verdicts("T-001") == ["CONFIRMED", "UNGROUNDED"]
    assert outcome.judged("T-001")[0]["evidence"]["docs"] == "N/A — project extension"
