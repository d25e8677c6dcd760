"""The formats, and the one way in to all of them."""

import re
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from tutorbot.errors import TutorError

if TYPE_CHECKING:
    from tutorbot.exports.quiz import Quiz

MAX_STEM = 50  # characters of up to 4 bytes each, where a file's name may have 255 bytes


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    GIFT = "gift"
    APKG = "apkg"
    HTML = "html"


_EXTENSIONS = {Format.TEXT: "txt", Format.GIFT: "gift.txt"}  # Moodle's own GIFT files end in .txt
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")


def export(quiz: "Quiz", format: Format) -> bytes:
    from tutorbot.exports import anki, gift, listing, worksheet  # every command imports Format

    writers = {
        Format.TEXT: listing.as_text,
        Format.JSON: listing.as_json,
        Format.CSV: listing.as_csv,
        Format.GIFT: gift.as_gift,
        Format.APKG: anki.as_apkg,
        Format.HTML: worksheet.as_html,
    }
    return writers[format](quiz)


def format_of(path: Path) -> Format:
    """The one that a file's name asks for."""
    endings = {".gift.txt": Format.GIFT, ".htm": Format.HTML, **{f".{format}": format for format in Format}}
    if found := next((format for end, format in endings.items() if path.name.lower().endswith(end)), None):
        return found
    if path.suffix.lower() in ("", ".txt", ".md"):
        return Format.TEXT
    raise TutorError(
        f"tutorbot writes no {path.suffix} files. End the name in .txt, .json, .csv, .gift, .apkg "
        "or .html (a worksheet to print), or give --format."
    )


def file_name(title: str, format: Format) -> str:
    """A name that is safe on any system: the title's letters and digits, joined by hyphens."""
    stem = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", title).lower()))[:MAX_STEM].rstrip("-")
    if not stem or _WINDOWS_DEVICE.fullmatch(stem):
        stem = f"{stem}-quiz".removeprefix("-")
    return f"{stem}.{_EXTENSIONS.get(format, format)}"
