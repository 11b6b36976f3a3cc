"""The rows of an xlsx workbook's sheets."""

import warnings
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from itertools import islice
from zipfile import ZipFile

from openpyxl import load_workbook

from qflow.errors import QflowError
from qflow.suites.cases import Cell
from qflow.suites.reading.records import with_plain_breaks
from qflow.suites.reading.rows import Row
from qflow.workspace.files import MEGABYTE

_LARGEST_XML = 60 * MEGABYTE
_MOST_ROWS = 100_000
_MOST_COLUMNS = 256


def read_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """Each visible sheet with its name. A formula gives the value that it had when it was saved."""
    try:
        parts = ZipFile(BytesIO(data)).infolist()
        if sum(part.file_size for part in parts if "/media/" not in part.filename) > _LARGEST_XML:
            raise QflowError(f"the workbook unpacks to more than {_LARGEST_XML // MEGABYTE} MB", "split it")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = []
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                # The size that a sheet states is often wrong.
                sheet.reset_dimensions()
                sheets.append((sheet.title, [*_rows(sheet.title, sheet.iter_rows(values_only=True))]))
            return sheets
    except QflowError:
        raise
    # The library lets through whatever its zip and XML readers raise.
    except Exception as error:
        raise QflowError(f"the workbook cannot be read: {error}", "save it again as xlsx") from error


def _rows(sheet: str, values: Iterator[tuple[object, ...]]) -> Iterator[Row]:
    for line, row in enumerate(values, 1):
        texts = [_text(value) for value in islice(row, _MOST_COLUMNS)]
        while texts and not texts[-1]:
            texts.pop()
        if texts and line > _MOST_ROWS:
            raise QflowError(f"the sheet {sheet} has more than {_MOST_ROWS:,} rows", "split it")
        if texts:
            yield Row([Cell.of_lines([(part, line) for part in text.split("\n")]) for text in texts])


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else with_plain_breaks(str(value).replace("_x000D_", ""))
