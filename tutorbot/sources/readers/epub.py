"""EPUB books: their chapters in reading order, without front and back matter."""

import posixpath
import re
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

from tutorbot.decoding import decode
from tutorbot.errors import SourceError
from tutorbot.sources.cleaning.assembly import assemble
from tutorbot.sources.document import Document
from tutorbot.sources.draft import Draft
from tutorbot.sources.limits import check_words
from tutorbot.sources.readers import markup

NO_TEXT = {
    "cover", "titlepage", "halftitlepage", "title-page", "copyright-page", "imprint", "colophon",
    "dedication", "acknowledgments", "toc", "loi", "index", "bibliography", "landmarks", "noteref",
    "footnote", "footnotes", "endnote", "endnotes", "rearnotes", "pagebreak",
}  # fmt: skip
FURNITURE = ", ".join(
    [*(f'[epub\\:type~="{kind}"]' for kind in NO_TEXT), "#pg-header, #pg-footer, .pg-boilerplate, .toc"]
)
# XHTML may close any element in its start tag; to an HTML parser, <title/> would swallow the chapter.
SELF_CLOSED = re.compile(r"<(?!br\b)([\w:]+)((?:\s[^<>]*)?)/>")


def read(archive: ZipFile) -> Document:
    container = ElementTree.fromstring(archive.read("META-INF/container.xml"))
    package_path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
    package = ElementTree.fromstring(archive.read(package_path))
    chapters = _chapters(package, posixpath.dirname(package_path))
    if _encrypted(archive) & set(chapters):
        raise SourceError("This e-book is locked with DRM, so its text can't be read.")
    drafts: list[Draft] = []
    words = 0
    for path in chapters:
        html = decode(archive.read(path))
        if html is None:
            raise ValueError(f"{path} is not text")
        page = markup.parse(SELF_CLOSED.sub(r"<\1\2></\1>", html))
        if page.css_matches(", ".join(f'body[epub\\:type~="{kind}"]' for kind in NO_TEXT)):
            continue
        markup.remove(page, FURNITURE)
        chapter = markup.drafts_of(page.body)
        check_words(words := words + sum(draft.text.count(" ") + 1 for draft in chapter))
        drafts += chapter
    return assemble(package.findtext(".//{*}title") or "", drafts)


def _chapters(package: ElementTree.Element, folder: str) -> list[str]:
    files = {
        item.get("id"): item.attrib["href"]
        for item in package.iterfind(".//{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    skipped = {ref.get("href") for ref in package.iterfind(".//{*}reference") if ref.get("type") in NO_TEXT}
    spine = [
        files.get(ref.get("idref")) for ref in package.iterfind(".//{*}itemref") if ref.get("linear") != "no"
    ]
    return [
        posixpath.normpath(posixpath.join(folder, unquote(href)))
        for href in dict.fromkeys(spine)
        if href and href not in skipped
    ]


def _encrypted(archive: ZipFile) -> set[str]:
    """Many free books list their fonts here, so the list's presence alone means nothing."""
    if "META-INF/encryption.xml" not in archive.namelist():
        return set()
    listing = ElementTree.fromstring(archive.read("META-INF/encryption.xml"))
    return {unquote(file.get("URI", "")) for file in listing.iterfind(".//{*}CipherReference")}
