"""CSV that a spreadsheet opens as it was meant: in UTF-8, and with no text run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | float | None

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one and on each line.
_FORMULA_START = re.compile(r"""^(?=\s*[=+\-@＝＋－＠])|(?<=[;\t\r\n])(?="?[=+\-@＝＋－＠])""")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in (header, *rows))
    return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the mark to see UTF-8


def _inert(cell: Cell) -> Cell:
    if not isinstance(cell, str) or _NEGATIVE_NUMBER.fullmatch(cell):
        return cell
    return _FORMULA_START.sub("'", cell)
