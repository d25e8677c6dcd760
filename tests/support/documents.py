"""Builds small PDF, Word and EPUB files, and reads text as a file of a given name would be read."""

import io
import textwrap
import zipfile
from xml.sax.saxutils import escape

from tutorbot.sources.loading import read_bytes

PROSE = (
    "A tide is the regular rise and fall of the sea that the Moon and the Sun cause by their gravity. "
    "The water climbs the shore for about six hours, and then it drains away for about six more. "
    "Sailors have kept tables of these times for centuries, because a harbour can be dry at low water."
)
FONTS = {"roman": "Times-Roman", "bold": "Times-Bold", "code": "Courier"}


def read(text, name="notes.txt"):
    return read_bytes(text.encode(), name)


def texts(document, kind=None):
    return [block.text for block in document.blocks if kind in (None, block.kind)]


def marked(document, field):
    """The words that are "bold", or "links"."""
    return [block.text[start:end] for block in document.blocks for start, end in getattr(block, field)]


def line(text, x=72, y=100, size=10, font="roman"):
    """One line of a PDF page, with y measured from the top. A "^" before and after raises what is between."""
    shown = ""
    for index, piece in enumerate(text.split("^")):
        literal = piece.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
        shown += (
            f"/{font} {size * (0.7 if index % 2 else 1)} Tf {size * 0.35 * (index % 2)} Ts ({literal}) Tj "
        )
    return f"BT {x} {792 - y} Td {shown}ET\n"


def column(text, x=72, y=100, size=10, width=90):
    """The lines of a paragraph. Text with line breaks of its own keeps them."""
    lines = text.split("\n") if "\n" in text else textwrap.wrap(text, width)
    return [line(words, x, y + 1.2 * size * index, size) for index, words in enumerate(lines)]


PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


def pdf(*pages, trailer=""):
    """Each page is a list of lines."""
    fonts = " ".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for key, name in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for page in pages:
        content = "".join(page)
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R "
            f"/Resources << /Font << {fonts} >> >> >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    file, table = io.StringIO(), ["0000000000 65535 f \n"]
    file.write("%PDF-1.4\n")
    for number, body in enumerate(objects, 1):
        table.append(f"{file.tell():010} 00000 n \n")
        file.write(f"{number} 0 obj\n{body}\nendobj\n")
    start = file.tell()
    file.write(f"xref\n0 {len(table)}\n{''.join(table)}")
    file.write(f"trailer\n<< /Size {len(table)} /Root 1 0 R {trailer} >>\nstartxref\n{start}\n%%EOF\n")
    return file.getvalue().encode("cp1252")


def archive(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return packed.getvalue()


def run(text, bold=False):
    return f'<w:r>{"<w:rPr><w:b/></w:rPr>" * bold}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*runs, style=""):
    """A Word paragraph, from runs or plain text."""
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}{''.join(r if r.startswith('<') else run(r) for r in runs)}</w:p>"


def docx(*paragraphs):
    namespaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
    )
    return archive(
        {"word/document.xml": f"<w:document {namespaces}><w:body>{''.join(paragraphs)}</w:body></w:document>"}
    )


def epub(*chapters, title="Tides", extra=None):
    """Each chapter is a <body> element. They are stored in reverse, as only the spine gives the order."""
    items = "".join(
        f'<item id="c{n}" href="part%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in range(len(chapters))
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
        "book/a.opf": '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<metadata><dc:title>{title}</dc:title></metadata>"
        f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
    }
    for n, body in reversed(list(enumerate(chapters))):
        files[f"book/part {n}.xhtml"] = f'<?xml version="1.0"?><html><head><title/></head>{body}</html>'
    return archive(files | (extra or {}))
