"""What a reader hands to the clean-up: blocks whose text still holds marks.

Bold and link spans travel inside the text as marks, so that they follow every edit and become offsets
only at the end. The marks are Unicode noncharacters, and `printable` takes them out of outside text.
"""

import re
import unicodedata
from typing import NamedTuple

from tutorbot.sources.document import BlockKind

BOLD, END_BOLD, LINK, END_LINK = SPAN_MARKS = tuple("\ufdd0\ufdd1\ufdd2\ufdd3")
MARKS = "".join(SPAN_MARKS)
HOLE = "\ufffd"  # stands for something that can't be shown; the sentence around it is left out
BRACKET = "\ufdd4"  # a "[" in code or a formula, which is no citation mark

_MARK = re.compile(f"[{MARKS}]")
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))")
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\xa0\xad\u061c\u200b-\u200f\u2010\u2011\u2028-\u202e\u2060-\u206f"
    "\ud800-\uf8ff\ufb00-\ufb06\ufdd0-\ufdef\ufeff\ufffc\ufffe\uffff]"
)
_STAND_INS = {
    "\xa0": " ",
    # Windows-1252's quotes and dashes, in text that was once read as Latin-1.
    **{chr(code): bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)},
    **dict.fromkeys("\x0b\x0c\r\u2028\u2029", "\n"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\uf0b7\uf0a7\uf0d8\uf0fc\uf076", "•"),  # Word's bullets, in Symbol and Wingdings
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"},
}
_SENTENCE_END = re.compile(rf"[.!?…][\"'”’)\]{MARKS}]*(?:\[[^\[\]]{{1,30}}\])*(?::\s?[\d–-]+)?\s*$")
BULLET = re.compile(r"\s*(?:[•◦▪▫‣⁃●○■□►▸➢➤✓·]\s*|(?:[-–*+]|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)|\d{1,3}\.)\s+)")
CHAPTER_NUMBER = re.compile(
    r"(?i:(?:chapter|part|book|unit|lecture|lesson|appendix) \w{1,9}|\d{1,2}|(?-i:[IVXL]+))[.:]?"
)


class Draft(NamedTuple):
    text: str
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int = 0
    page: int = 0


def printable(text: str) -> str:
    """Outside text without terminal codes, invisible characters or ligatures. Lines and tabs stay."""
    text = _TERMINAL_CODE.sub("", text.replace("\r\n", "\n"))
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(lambda found: _STAND_INS.get(found[0], ""), text))


def unmarked(text: str) -> str:
    return _MARK.sub("", text).replace(BRACKET, "[")


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-60:]) is not None


def letters(text: str) -> str:
    """A key under which two spellings of one line meet."""
    return re.sub(r"[\W\d_]+", "", text.casefold())
