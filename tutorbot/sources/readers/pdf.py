"""PDF files."""

import pypdfium2

from tutorbot.sources.document import Document
from tutorbot.sources.readers import plain


def read(data: bytes, name: str) -> Document:
    with pypdfium2.PdfDocument(data) as pdf:
        return plain.read("\n".join(page.get_textpage().get_text_range() for page in pdf), name)
