"""Word files, by way of HTML."""

import io

import mammoth

from tutorbot.sources.cleaning.assembly import assemble
from tutorbot.sources.document import Document
from tutorbot.sources.readers import markup

STYLES = """
p[style-name='Title'] => header.title:fresh
p[style-name='Source Code'] => pre:fresh
p[style-name^='Code'] => pre:fresh
p[style-name='HTML Preformatted'] => pre:fresh
r[style-name='Verbatim Char'] => code
r[style-name='HTML Code'] => code
p[style-name='Caption'] => !
p[style-name='Image Caption'] => !
p[style-name='Table Caption'] => !
p[style-name^='TOC'] => !
p[style-name='Bibliography'] => !
highlight => mark
"""


def read(data: bytes, name: str) -> Document:
    html = mammoth.convert_to_html(io.BytesIO(data), style_map=STYLES, convert_image=lambda _: []).value
    page = markup.parse(html)
    styled = page.css_first("header.title")
    title = styled.text() if styled else ""
    markup.remove(page, "header.title, li[id^=footnote-], li[id^=endnote-]")
    drafts = markup.drafts_of(page.body)
    return assemble(title or markup.sole_heading(drafts) or name, drafts)
