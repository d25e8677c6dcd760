"""Which reader takes a file. Its content counts for more than its name, which may be wrong or missing."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from tutorbot.decoding import decode
from tutorbot.errors import SourceError
from tutorbot.sources.cleaning.assembly import as_title
from tutorbot.sources.document import Document
from tutorbot.sources.limits import check_length

SUFFIXES = (
    "",
    ".txt",
    ".text",
    ".tsv",
    ".md",
    ".markdown",
    ".html",
    ".htm",
    ".xhtml",
    ".pdf",
    ".docx",
    ".epub",
)
SLIDES = "Slides can't be read; export them as PDF, or paste their text."
SHEET = "A spreadsheet can't be read; save its terms and definitions as tab-separated text."
IMAGE = "An image can't be read; turn it into text or a searchable PDF with an OCR program."
RECORDING = "Sound and video can't be read; use a transcript, saved as plain text."
WRITING = "This kind of document can't be read; save it as .docx, PDF or plain text."
BOOK = "This kind of e-book can't be read; convert it to EPUB or PDF."
ARCHIVE = "An archive can't be read; unpack it and choose one of its files."
SAVED_PAGE = "A web archive can't be read; save the page as HTML, or give its address."
MARKUP = "This markup can't be read; convert it to Markdown, HTML or PDF."
OLD_OFFICE = "This Office file is password-protected or in an old format; save it as a plain .docx or PDF."
UNSUPPORTED = {
    suffix: advice
    for advice, suffixes in {
        SLIDES: ".pptx .ppt .ppsx .odp .key",
        SHEET: ".xlsx .xls .ods .numbers .csv",
        IMAGE: ".png .jpg .jpeg .gif .webp .heic .tif .tiff .bmp .svg",
        RECORDING: ".mp3 .m4a .wav .ogg .mp4 .mov .mkv .webm",
        WRITING: ".doc .odt .rtf .pages .wpd .one",
        BOOK: ".mobi .azw .azw3 .djvu .fb2",
        ARCHIVE: ".zip .gz .tgz .tar .7z .rar",
        SAVED_PAGE: ".mht .mhtml .webarchive",
        MARKUP: ".tex .ipynb .json",
    }.items()
    for suffix in suffixes.split()
}
SIGNATURES = {
    b"\x89PNG": IMAGE,
    b"\xff\xd8\xff": IMAGE,
    b"GIF8": IMAGE,
    b"{\\rtf": WRITING,
    b"\x1f\x8b": ARCHIVE,
    b"\xd0\xcf\x11\xe0": OLD_OFFICE,
}
HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|html|head|body|meta|article|section|div|table|p|h1)\b",
    re.I,
)
MARKDOWN = re.compile(
    r"^#{1,6} \S|^```|\*\*\w[^*\n]{0,80}\*\*|\]\(https?://|\[\[\w[^\[\]\n]{0,80}\]\]|\A---\n\w+:", re.M
)


def read_file(data: bytes, name: str) -> Document:
    """A file without a title of its own goes by its name."""
    if not data:
        raise SourceError("The file is empty." if name else "The text is empty.")
    path = PurePosixPath(name.replace("\\", "/"))
    document, label = _read_data(data, path.suffix.lower()), as_title(path.stem.replace("_", " "))
    return replace(document, title=label) if label and not document.is_titled else document


def _read_data(data: bytes, suffix: str) -> Document:
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from tutorbot.sources.readers.pdf import reader

        return reader.read(data)
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, suffix)
    advice = UNSUPPORTED.get(suffix) or next(
        (a for start, a in SIGNATURES.items() if data.startswith(start)), ""
    )
    if suffix in (".pdf", ".docx", ".epub"):
        raise SourceError(advice or f"The file is damaged, or is no real {suffix} file.")
    if advice or (text := decode(data)) is None:
        raise SourceError(
            advice or "The file is not text; tutorbot reads text, Markdown, HTML, PDF, DOCX and EPUB."
        )
    return read_text(text, suffix)


def read_text(text: str, suffix: str = "") -> Document:
    if not text or text.isspace():
        raise SourceError("The text is empty.")
    is_markdown = suffix in (".md", ".markdown")
    if suffix in (".html", ".htm", ".xhtml") or (not is_markdown and HTML.match(text)):
        from tutorbot.sources.readers import webpage

        return webpage.read(text)
    check_length(text)
    # One sign in a long text is chance.
    if is_markdown or len(MARKDOWN.findall(text, 0, 20_000)) > min(len(text), 20_000) // 4000:
        from tutorbot.sources.readers import markdown

        return markdown.read(text)
    from tutorbot.sources.readers import plain

    return plain.read(text)


def _read_archive(data: bytes, suffix: str) -> Document:
    from tutorbot.sources.readers.archive import opened

    with opened(data) as archive:
        names = archive.namelist()
        if "META-INF/container.xml" in names:
            from tutorbot.sources.readers import epub

            return epub.read(archive)
        if any(name.startswith("word/document") for name in names):
            from tutorbot.sources.readers import docx

            return docx.read(archive)
        raise SourceError(UNSUPPORTED.get(suffix, SLIDES if "ppt/presentation.xml" in names else ARCHIVE))
