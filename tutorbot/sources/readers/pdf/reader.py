"""Opens a PDF, and takes its pages through the steps."""

import re
import threading
from collections import Counter
from contextlib import closing
from dataclasses import replace
from statistics import median_low

import pypdfium2
import pypdfium2.raw as pdfium

from tutorbot.errors import SourceError
from tutorbot.sources.cleaning.assembly import assemble
from tutorbot.sources.document import Document
from tutorbot.sources.draft import Draft, letters
from tutorbot.sources.limits import check_words
from tutorbot.sources.readers.pdf import layout, paragraphs
from tutorbot.sources.readers.pdf.lines import Line, lines_of

FEWEST_WORDS = 12  # on a page with a picture; fewer are a stamp on a scan
SLIDE_TYPE = 17  # points; body text this large is on slides, which have no footnotes
FILE_NAME = re.compile(r"\.\w{2,4}$|^(?:Microsoft \w+ - |untitled|PowerPoint Presentation|Slide 1$)|_", re.I)
_PDFIUM = threading.Lock()  # the library is not thread-safe


def read(data: bytes) -> Document:
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as pdf:
            title = pdf.get_metadata_value("Title")
            pages, scans = _pages(pdf)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise SourceError(
                "The PDF is password-protected; open it and save a copy without the password."
            ) from None
        raise SourceError("The PDF is damaged or incomplete; download or save it again.") from None
    if scans == len(pages) or not any(pages):
        raise SourceError("The PDF is scanned images with no text; run it through an OCR program first.")
    drafts = _drafts(pages)
    notes = (f"{scans} of the {len(pages)} pages are scanned images, and were not read.",)
    if not letters(title) or FILE_NAME.search(title):
        title = next((draft.text for draft in drafts[:3] if draft.level == 1 and draft.page == 1), "")
    return assemble(title, drafts, notes=notes if 3 * scans > len(pages) else ())


def _pages(pdf: pypdfium2.PdfDocument) -> tuple[list[list[Line]], int]:
    """Each page's lines, and how many pages are only pictures."""
    pages, scans, words = [], 0, 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            lines = lines_of(text, index + 1)
            count = sum(line.text.count(" ") + 1 for line in lines)
            scans += count < FEWEST_WORDS and any(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
            pages.append(_evened(lines) if _is_recognised(page) else lines)
        check_words(words := words + count)
    return pages, scans


def _is_recognised(page: pypdfium2.PdfPage) -> bool:
    """OCR programs lay their text invisibly over the scan."""
    first = next(page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]), None)
    return (
        first is not None
        and pdfium.FPDFTextObj_GetTextRenderMode(first.raw) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
    )


def _evened(lines: list[Line]) -> list[Line]:
    """OCR guesses the size of each line anew, which would split its paragraphs."""
    usual = median_low([line.size for line in lines] or [0])
    return [
        replace(line, size=usual) if 0.85 * usual <= line.size <= 1.25 * usual else line for line in lines
    ]


def _drafts(pages: list[list[Line]]) -> list[Draft]:
    sizes: Counter[float] = Counter()
    code = 0
    for line in (line for page in pages for line in page):
        sizes[line.size] += len(line.text)
        code += line.code * len(line.text)
    # Long references or notes in small print may outweigh the body, so take the largest common size.
    body_size = max(size for size, count in sizes.items() if count >= 0.6 * max(sizes.values()))
    is_typescript = code > 0.7 * sizes.total()
    slides = body_size >= SLIDE_TYPE
    lines = []
    for page in layout.without_running_heads(pages, body_size, slides=slides):
        text = layout.in_reading_order(page if slides else layout.without_footnotes(page, body_size))
        lines += [line for line in text if is_typescript or not _is_code(line)]
    return paragraphs.drafts_of(lines, body_size, slides=slides)


def _is_code(line: Line) -> bool:
    """A name in a typewriter font can fill the last line of a sentence."""
    return line.code and not re.fullmatch(r"\S+[.,]", line.text)
