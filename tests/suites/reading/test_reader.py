import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.suites.cases import Column, SuiteFormat
from qflow.suites.reading.header import ENRICHED
from tests.suites.builders import case, read, suite, values

CASES = [case(1, Title="Café — total, in €"), case(2, Cleanup='press "Clear"; sign out'), case(3)]
CLEAN = suite(*CASES)
HEADER, _, BODY = CLEAN.partition("\n")
LEGACY = "ID,Title,Section,Type,Priority,Estimate,Preconditions,Steps,Expected Result,References,Automation Status"

SAVED = {
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CRLF between records only": suite(*CASES, lineterminator="\r\n"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16 with tabs": suite(*CASES, delimiter="\t").encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "semicolons": suite(*CASES, delimiter=";"),
    "separator line": "sep=;\n" + suite(*CASES, delimiter=";"),
    "all quoted": suite(*CASES, quoting=csv.QUOTE_ALL),
    "title rows": 'Cart tests, "spring" release\n,,,\n\n' + CLEAN,
    "empty rows": f"{HEADER}\n\n{',' * 14}\n{BODY}\n\n",
    "a heading row": f"{HEADER}\nSmoke tests{',' * 14}\n{BODY}",
    "a repeated header": suite(*CASES[:2]) + suite(CASES[2]),
    "no final line break": CLEAN.rstrip("\n"),
    "other spellings": HEADER.replace("_", " ").upper().replace("ID,", " Test Case ID ,") + "\n" + BODY,
    "columns reordered": suite(*CASES, columns=ENRICHED[::-1]),
    "an extra column": suite(*CASES, columns=("Owner", *ENRICHED)),
    "an unnamed last column": suite(*CASES, columns=(*ENRICHED, "")),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(form):
    parsed = read(SAVED[form])
    assert values(parsed) == [{column: text for column, text in each.items() if text} for each in CASES]
    assert (parsed.header_flaw, parsed.record_flaws) == (None, ())


def test_each_offset_has_its_physical_line():
    text = "Title\r\n\r\n" + CLEAN.replace("\n", "\r\n")
    for each in read(text).cases:
        offset = each[Column.ASSERTIONS].index("[DOM] 'Checkout'")
        assert text.splitlines()[each.line - 1].startswith(each.id)
        assert text.splitlines()[each.line_of(Column.ASSERTIONS, offset) - 1].startswith("[DOM] 'Checkout'")


def test_legacy_columns_are_read_by_name():
    parsed = read(f"{LEGACY}\nSEO-001,Title,Seo,Functional,High,5m,None,1. Open,Opens,,Manual\n")
    assert parsed.format is SuiteFormat.LEGACY and not parsed.header_flaw
    assert (parsed.cases[0].priority, parsed.cases[0][Column.ASSERTIONS]) == ("High", "Opens")


QUOTED = suite(case(1), case(2, Preconditions="MARK"), case(3), quoting=csv.QUOTE_ALL)


@pytest.mark.parametrize(
    ("written", "meant", "message"),
    [
        ('"the "Save" link,\nthen "Close""', 'the "Save" link,\nthen "Close"', "bare quote"),
        ('"links "A", "B" are shown"', 'links "A", "B" are shown', "bare quote"),
        ('"body {"a":"1","b":"2"} was sent"', 'body {"a":"1","b":"2"} was sent', "bare quote"),
        ('"the \\"Save\\" link is shown"', 'the "Save" link is shown', "backslash"),
        ("one, two, three", "one, two, three", "17 cells"),
        ("one\ntwo", "one\ntwo", "7 cells"),
    ],
)
def test_a_broken_record_is_recovered_and_costs_no_other(written, meant, message):
    parsed = read(QUOTED.replace('"MARK"', written))
    assert values(parsed) == values(read(suite(case(1), case(2, Preconditions=meant), case(3))))
    assert [(flaw.case_id, flaw.line, message in flaw.message) for flaw in parsed.record_flaws] == [
        ("CART-002", 5, True)
    ]
    assert [each.damaged for each in parsed.cases] == [False, True, False]
    assert parsed.cases[2].line == 8 + written.count("\n")


@pytest.mark.parametrize("written", ['"never closed', "a,b,c"])
def test_a_record_that_cannot_be_aligned_keeps_only_its_id(written):
    parsed = read(QUOTED.replace('"MARK",', written + ",x,"))
    assert [(each.id, each.is_whole) for each in parsed.cases] == [
        ("CART-001", True),
        ("CART-002", False),
        ("CART-003", True),
    ]
    assert len(parsed.record_flaws) == 1


@pytest.mark.parametrize("quoting", [csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
def test_two_cases_on_one_record_are_both_read(quoting):
    text = suite(*CASES, quoting=quoting)
    parsed = read(text.replace('\n"CART-002', '"CART-002').replace("\nCART-002", "CART-002"))
    assert values(parsed) == values(read(text))
    assert [(flaw.case_id, flaw.fix) for flaw in parsed.record_flaws] == [
        ("CART-001", "put a line break before CART-002")
    ]


def test_conflict_markers_are_named():
    first, second = (suite(each).partition("\n")[2] for each in CASES[:2])
    parsed = read(f"{HEADER}\n<<<<<<< HEAD\n{first}=======\n{second}>>>>>>> topic\n")
    assert [each.id for each in parsed.cases] == ["CART-001", "CART-002"]
    assert [flaw.fix for flaw in parsed.record_flaws] == ["resolve the conflict"] * 3


def test_full_rows_under_a_header_that_was_cut_short_are_still_read():
    parsed = read(",".join(ENRICHED[:7]) + "\nCART-009,Short,Cart,Low,,,none\n" + BODY)
    assert "Steps" in parsed.header_flaw.message
    assert [each.is_whole for each in parsed.cases] == [False, True, True, True]


def test_config_maps_an_export_with_a_row_for_each_step():
    export = "Key,Summary,Action,Outcome\nXR-1,Sign in,Open the page,Form\n,,Submit,Home\nXR-2,Out,Go,Gone\n"
    parsed = read(export, columns={"Key": "ID", "Summary": "Title", "Action": "Steps", "Outcome": "Assertions"})
    first = parsed.cases[0]
    assert (parsed.header_flaw, len(parsed.cases), first[Column.STEPS]) == (None, 2, "Open the page\nSubmit")
    assert first.line_of(Column.STEPS, len("Open the page\n")) == 3


def test_config_names_another_encoding():
    assert read(suite(case(1, Title="Корзина")).encode("cp1251"), encoding="cp1251").cases[0].title == "Корзина"


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"PK\x03\x04zip", "workbook"), (b"a,b\n1,2\n", "no header")]
)
def test_what_is_no_suite_says_why(content, cause):
    assert cause in read(content).header_flaw.message


CELL = st.text('ab ,;"\n\\é[', max_size=12)


@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_reads_what_the_csv_module_writes(cells, separator):
    cases = [case(number, Steps=steps, Cleanup=cleanup) for number, (steps, cleanup) in enumerate(cells)]
    parsed = read(suite(*cases, delimiter=separator))
    assert [(each[Column.STEPS], each[Column.CLEANUP]) for each in parsed.cases] == cells


@given(CELL)
def test_no_damage_to_one_record_reaches_its_neighbours(garbage):
    read_back = values(read(QUOTED.replace('"MARK"', garbage)))
    whole = values(read(QUOTED))
    assert (read_back[0], read_back[-1]) == (whole[0], whole[-1])


@given(st.binary(max_size=80), st.booleans())
def test_any_bytes_give_a_suite_with_ordered_lines(data, with_header):
    lines = [each.line for each in read((HEADER + "\n").encode() * with_header + data).cases]
    assert lines == sorted(lines)


def test_a_cell_past_the_limit_costs_its_record():
    parsed = read(suite(case(1, Steps="x" * 50_001), case(2)))
    assert [each.is_whole for each in parsed.cases] == [False, True]
    assert "50,000" in parsed.record_flaws[0].message
