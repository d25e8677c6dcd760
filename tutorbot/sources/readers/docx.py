"""Word files, by way of HTML."""

import io
import re
from zipfile import ZipFile

import mammoth

from tutorbot.sources.cleaning.assembly import assemble
from tutorbot.sources.document import Document
from tutorbot.sources.draft import HOLE
from tutorbot.sources.limits import check_words
from tutorbot.sources.readers import markup

STYLES = """
p[style-name='Title'] => header.title:fresh
p.SourceCode => pre:fresh
p[style-name^='Code'] => pre:fresh
p[style-name='HTML Preformatted'] => pre:fresh
r.VerbatimChar => code
r[style-name='HTML Code'] => code
p[style-name='Caption'] => !
p.ImageCaption => !
p.TableCaption => !
p[style-name^='TOC'] => !
p[style-name='Bibliography'] => !
highlight => mark
"""
EQUATION = re.compile(rb"<m:oMath[ >].*?(?:</m:oMath>|\Z)", re.S)
TEXT = re.compile(rb"<[wm]:t(?: [^<>]*)?>([^<]*)")


def read(archive: ZipFile) -> Document:
    html = mammoth.convert_to_html(_repacked(archive), style_map=STYLES, convert_image=lambda _: []).value
    page = markup.parse(html)
    styled = page.css_first("header.title")
    title = styled.text() if styled else ""
    markup.remove(page, "header.title, li[id^=footnote-], li[id^=endnote-]")
    drafts = markup.drafts_of(page.body)
    return assemble(title or markup.sole_heading(drafts), drafts)


def _repacked(archive: ZipFile) -> io.BytesIO:
    """The file's XML parts, with equations as text: mammoth would drop them from their sentences unseen."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as copy:
        for member in archive.namelist():
            if member.endswith((".xml", ".rels")):
                xml = archive.read(member)
                check_words(sum(text[1].count(b" ") for text in TEXT.finditer(xml)))
                copy.writestr(member, EQUATION.sub(_as_run, re.sub(rb"</?m:oMathPara>", b"", xml)))
    return packed


def _as_run(equation: re.Match[bytes]) -> bytes:
    is_flat = b"<m:e>" not in equation[0] and b"<m:num>" not in equation[0]
    return b"<w:r><w:t>%s</w:t></w:r>" % (b"".join(TEXT.findall(equation[0])) if is_flat else HOLE.encode())
