"""A link or a topic becomes a Document."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath

import httpx

from tutorbot.errors import SourceError
from tutorbot.settings import WikipediaSettings
from tutorbot.sources import formats
from tutorbot.sources.document import Document
from tutorbot.sources.online.guard import PublicTransport
from tutorbot.sources.online.web import Download, Web
from tutorbot.sources.online.wikipedia import Wikipedia
from tutorbot.sources.readers.article import WIKIPEDIA
from tutorbot.sources.source import Link, Topic

ENGLISH_WIKIPEDIA = re.compile(r"(?:en\.|www\.)?(?:m\.)?wikipedia\.org")


def fetch(
    source: Link | Topic, settings: WikipediaSettings, *, public_only: bool, progress: Callable[[str], None]
) -> Document:
    # The operator chose this address, so it is trusted even where a stranger's link is not.
    wikipedia = Wikipedia(settings.url, Web(settings.contact, progress))
    if isinstance(source, Topic):
        return wikipedia.read(source.name)
    try:
        url = httpx.URL(source.url)
        host, title = url.host, _article_title(url, httpx.URL(settings.url))
    except (httpx.InvalidURL, UnicodeError):
        raise SourceError("That is no valid web address.") from None
    if title:
        return wikipedia.read(title)
    progress(f"Fetching the page from {host}")
    download = Web(progress=progress, transport=PublicTransport() if public_only else None).get(source.url)
    progress("Reading the page")
    document = formats.read_file(download.data, _file_name(download))
    # A password in the address must not travel on with the questions.
    credit = f"From {url.copy_with(userinfo=b'', fragment=None)}"
    return document if WIKIPEDIA.match(source.url) else replace(document, credit=credit)


def _article_title(url: httpx.URL, wikipedia: httpx.URL) -> str:
    """The title in a link to an article. A past revision is read as a page, since the API serves today's."""
    if not (ENGLISH_WIKIPEDIA.fullmatch(url.host) or url.netloc == wikipedia.netloc) or "oldid" in url.params:
        return ""
    if url.path.startswith("/wiki/"):
        return url.path.removeprefix("/wiki/")
    return str(url.params.get("title", "")) if url.path == "/w/index.php" else ""


def _file_name(download: Download) -> str:
    """A name whose extension tells the format, since an address may end in anything."""
    name = PurePosixPath(download.url.path).name or f"{download.url.host}.txt"
    kind = download.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    suffix = {"text/html": ".html", "application/xhtml+xml": ".html", "text/markdown": ".md"}.get(kind)
    return PurePosixPath(name).stem + suffix if suffix else name
