"""The CSV tables of test data, and the products that they list."""

import csv
import io
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from qflow.errors import QflowError
from qflow.suites.references.reading import read_text

Row = dict[str, str]

_PRODUCT_COLUMNS = {"sku": "SKU", "code": "SKU", "name": "product name", "slug": "slug"}


class Fixtures:
    def __init__(self, root: Path, folder: str) -> None:
        self.root = root
        self.folder = folder
        # The folder before the change under review: a product stays one when its row is deleted.
        self.earlier: Fixtures | None = None
        self._tables: dict[str, list[Row]] = {}

    @cached_property
    def names(self) -> list[str]:
        """Each table's path below the folder, without `.csv`."""
        base = self.root / self.folder
        paths = (path for path in base.rglob("*.csv") if path.is_file())
        return sorted(path.relative_to(base).with_suffix("").as_posix() for path in paths)

    def file(self, name: str) -> str:
        return f"{self.folder}/{name}.csv"

    def table(self, name: str) -> list[Row] | None:
        if name not in self._tables and name in self.names:
            self._tables[name] = self._read(self.file(name))
        return self._tables.get(name)

    @cached_property
    def products(self) -> dict[str, str]:
        """Every SKU, product name and slug, with which of the three it is."""
        found: dict[str, str] = {}
        # The change may be mending a table that could not be read.
        with suppress(QflowError):
            found |= self.earlier.products if self.earlier else {}
        for name in self.names:
            rows = self.table(name) or [{}]
            for column in rows[0]:
                about_products = "product" in f"{name} {column}".lower() or column.lower() == "sku"
                kind = _PRODUCT_COLUMNS.get(column.lower().removeprefix("product").lstrip("_ "))
                if about_products and kind:
                    found.update((row[column], kind) for row in rows if row.get(column))
        return found

    def _read(self, file: str) -> list[Row]:
        text = read_text(self.root, file)
        separator = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        try:
            records = [record for record in csv.reader(io.StringIO(text, newline=""), delimiter=separator) if record]
        except csv.Error as error:
            raise QflowError(f"{file} cannot be read: {error}", "close the quotation that is left open") from error
        header, *rows = ([cell.strip() for cell in record] for record in records or [[]])
        return [dict(zip(header, row, strict=False)) for row in rows]
