"""A page's characters become lines, each with its place and size. Lengths are in points, and y runs down."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from tutorbot.sources.cleaning.formulas import LOWERED, RAISED, shifted
from tutorbot.sources.draft import BOLD, BRACKET, BULLET, END_BOLD, HOLE, printable

GUTTER = 1.6  # ems; a wider gap parts columns or cells, not words
BOLD_FONT = re.compile(r"bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx|[.-]bd?i?$", re.I)
CODE_FONT = re.compile(r"courier|mono(?!type)|monl|consol|menlo|typewriter|(?:cm|sf|tx)tt", re.I)
# PDFium writes a hyphen at a line's end as 0x02. TeX's fonts without a Unicode table keep ligatures at these.
GLYPHS = {
    2: "-",
    0xFFFE: "-",
    0xAD: "-",
    0x0B: "ff",
    0x0C: "fi",
    0x0E: "ffi",
    0x1B: "ff",
    0x1C: "fi",
    0x1D: "fl",
}
GLYPHS |= {0x1E: "ffi", 0x21B5: "ff", **dict.fromkeys([0, 1, *range(3, 9), *range(0x0F, 0x1B)], HOLE)}
ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "¸": "\u0327"}
LOOSE_ACCENT = re.compile(f"([{''.join(ACCENTS)}])([a-zA-Zı])")
WORD = re.compile(r"[^ \t\r\n\xa0\x02\ufffe]+[\x02\ufffe]?")
NOTE_MARK = re.compile(r"[\d,–*∗†‡§-]+")


class Piece(NamedTuple):
    """Characters in one font, on one baseline, with no space between them."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: str
    turn: int  # the writing's direction, in degrees
    before: str  # the white space before it, if any


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    y: float
    size: float
    bold: bool
    code: bool


def lines_of(text_page: Any, number: int) -> list[Line]:
    """In the order that the file stores them. Stamps and labels that run another way are left out."""
    pieces = _Characters(text_page).pieces()
    turns = Counter(piece.turn for piece in pieces)
    upright = max(turns, key=turns.__getitem__, default=0)
    rows: list[list[Piece]] = []
    for piece in pieces:
        if piece.turn == upright and piece.size > 0:
            if not (rows and _follows(rows[-1], piece)):
                rows.append([])
            rows[-1].append(piece)
    return [line for row in rows if (line := _line(row, number)).text]


class _Characters:
    """Asking PDFium about every character is slow, so a plain word is measured at its two ends only."""

    def __init__(self, text_page: Any) -> None:
        self._page = text_page.raw
        codes = (pdfium.FPDFText_GetUnicode(self._page, i) for i in range(text_page.count_chars()))
        self._text = "".join(chr(code) if code < 0x110000 else HOLE for code in codes)
        self._name = ctypes.create_string_buffer(128)

    def pieces(self) -> list[Piece]:
        pieces = []
        for word in WORD.finditer(self._text):
            start, end = word.span()
            whole = self._piece(start, end, before=self._text[start - 1 : start])
            if re.fullmatch(r"\(?[A-Za-z’'-]{4,}[.,;:)\x02]*|[a-z]+|.", word[0]) and self._is_level(
                start, end, whole
            ):
                pieces.append(whole)
                continue
            heights = [round(self._origin(index, whole.turn)[1]) for index in range(start, end)]
            for _, run in groupby(heights):
                length = len(list(run))
                pieces.append(
                    self._piece(start, start + length, before=whole.before * (start == word.start()))
                )
                start += length
        return pieces

    def _is_level(self, start: int, end: int, piece: Piece) -> bool:
        return end == start + 1 or abs(self._origin(end - 1, piece.turn)[1] - piece.y) < 0.5

    def _piece(self, start: int, end: int, *, before: str) -> Piece:
        matrix, box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        pdfium.FPDFText_GetMatrix(self._page, start, matrix)
        pdfium.FPDFText_GetLooseCharBox(self._page, end - 1, box)
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._page, start, self._name, len(self._name), None)
        size = abs(pdfium.FPDFText_GetFontSize(self._page, start)) * math.hypot(matrix.c, matrix.d)
        turn = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15
        left, y = self._origin(start, turn)
        right = max(_upright(box.left, box.top, turn)[0], _upright(box.right, box.bottom, turn)[0])
        font = self._name.value.decode("latin-1")
        return Piece(self._text[start:end].translate(GLYPHS), left, right, y, size, font, turn, before)

    def _origin(self, index: int, turn: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._page, index, x, y)
        return _upright(x.value, y.value, turn)


def _upright(x: float, y: float, turn: int) -> tuple[float, float]:
    if not turn:
        return x, -y
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    return x * cos + y * sin, x * sin - y * cos


def _follows(row: list[Piece], piece: Piece) -> bool:
    last, main = row[-1], max(row[-12:], key=lambda other: other.size)
    em = max(main.size, piece.size)
    is_label = len(row) == 1 and (BULLET.match(last.text + " ") or re.fullmatch(r"[\d.]+|.", last.text))
    back = 3 if piece.size < main.size else 1  # a subscript starts where the superscript above it did
    is_near = last.left - back * em < piece.left < last.right + (4 if is_label else GUTTER) * em
    return is_near and abs(piece.y - main.y) < 0.7 * em


def _line(row: list[Piece], page: int) -> Line:
    sizes: Counter[float] = Counter()
    for piece in row:
        sizes[piece.size] += len(piece.text)
    size = max(sizes, key=sizes.__getitem__)
    y = next(piece.y for piece in row if piece.size == size)
    text, right = "", row[0].left
    for piece in row:
        is_script = piece.size < 0.86 * size and abs(piece.y - y) > 0.1 * size
        shown = _script(printable(piece.text), text, raised=piece.y < y) if is_script else _styled(piece)
        # PDFium puts a line break before and after many superscripts, though no gap shows.
        is_spaced = (piece.before == " " and not is_script) or (
            piece.before and piece.left - right > 0.1 * size
        )
        text += " " + shown if is_spaced else shown
        right = piece.right
    text = (
        text.replace(f"{END_BOLD} {BOLD}", " ")
        .replace(END_BOLD + BOLD, "")
        .replace("‘‘", "“")
        .replace("’’", "”")
    )
    text = LOOSE_ACCENT.sub(lambda found: found[2].replace("ı", "i") + ACCENTS[found[1]], text)
    text = re.sub(f"[{''.join(ACCENTS)}˘˚]", HOLE, text)  # an accent that has lost its letter
    if (
        len(row) > 1
        and len(row[0].text) == 1
        and re.search("symbol|dings", row[0].font, re.I)
        and row[1].before
    ):
        text = "• " + text.removeprefix(_styled(row[0])).lstrip()
    return Line(
        unicodedata.normalize("NFC", text).strip(),
        page,
        row[0].left,
        right,
        y,
        round(size, 1),
        bold=all(BOLD_FONT.search(piece.font) for piece in row if piece.size == size),
        code=all(CODE_FONT.search(piece.font) for piece in row),
    )


def _styled(piece: Piece) -> str:
    text = printable(piece.text).replace("\n", "")
    if CODE_FONT.search(piece.font):
        return text.replace("[", BRACKET)
    if BOLD_FONT.search(piece.font) and not BULLET.match(text + " "):
        return f"{BOLD}{text[:-1]}{END_BOLD}-" if text.endswith("-") else f"{BOLD}{text}{END_BOLD}"
    return text


def _script(text: str, before: str, *, raised: bool) -> str:
    """A raised number is a power after a number, a unit or a variable, and otherwise a footnote's mark."""
    if text in ("st", "nd", "rd", "th", "®", "TM"):
        return text
    takes_power = re.search(
        r"(?:(?<![\w’'])(?:\d{1,3}|[A-Za-z]|[kcmµn]m|ft|mi|mc|[A-Z][a-z])|[₀-₉])$", before[-6:]
    )
    if raised and (text.startswith("[") or (NOTE_MARK.fullmatch(text) and not takes_power)):
        return ""
    return shifted(text, RAISED if raised else LOWERED) or HOLE
