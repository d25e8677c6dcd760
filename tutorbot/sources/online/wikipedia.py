"""Wikipedia's REST API: an article by its title, else by a search, kept on disk for a week."""

import hashlib
import json
import re
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from tutorbot.errors import SourceError
from tutorbot.locations import data_folder
from tutorbot.sources.cleaning.assembly import one_line
from tutorbot.sources.document import Document
from tutorbot.sources.online.web import NotFound, Web
from tutorbot.sources.readers import article, markup

FRESH_FOR = 7 * 24 * 3600  # seconds
CACHED_ARTICLES = 200
SEARCH_RESULTS = 8
TITLE = re.compile(r"(?!\.\.?$)[^#<>\[\]|{}]{1,255}")  # what MediaWiki allows


class Wikipedia:
    def __init__(self, url: str, web: Web) -> None:
        self._url = url.rstrip("/")
        self._web = web

    def read(self, topic: str) -> Document:
        topic = one_line(topic.replace("_", " "))
        if not topic:
            raise SourceError("Name a topic, a link or a file to learn from.")
        page = self._page(topic)
        self._web.progress(f"Reading {one_line(page['title'])}")
        document = article.read(markup.parse(page["html"]), page["title"])
        return replace(
            document, credit=article.credit(document.title, self._url + article.path_of(page["title"]))
        )

    def _page(self, topic: str) -> dict[str, str]:
        path = (
            data_folder()
            / "wikipedia"
            / f"{hashlib.sha256(f'{self._url} {topic}'.encode()).hexdigest()}.json"
        )
        cached, age = _recall(path)
        if cached and age < FRESH_FOR:
            return cached
        self._web.progress(f"Looking up {topic} on Wikipedia")
        try:
            page = self._by_title(topic) or self._by_search(topic)
        except SourceError:
            if cached:  # an old copy is better than no lesson
                return cached
            raise
        _remember(path, page)
        return page

    def _by_title(self, title: str) -> dict[str, str] | None:
        if not TITLE.fullmatch(title):
            return None
        try:
            page = self._ask(f"page/{quote(title.replace(' ', '_'), safe='')}/with_html", "title", "html")
        except NotFound:
            return None
        return {"title": str(page["title"]), "html": str(page["html"])}

    def _by_search(self, topic: str) -> dict[str, str]:
        """Only a hit that differs from the topic in letter case alone is taken without asking."""
        hits = self._ask(f"search/page?{urlencode({'q': topic[:300], 'limit': SEARCH_RESULTS})}", "pages")[
            "pages"
        ]
        for hit in hits:
            names = (hit["title"].casefold(), (hit.get("matched_title") or "").casefold())
            if topic.casefold() in names and (page := self._by_title(hit["title"])):
                return page
        problem = f"Wikipedia has no article called “{topic[:100]}”"
        if hits:
            raise article.ambiguous(problem, [hit["title"] for hit in hits])
        raise SourceError(f"{problem}; check the spelling, or try other words.")

    def _ask(self, endpoint: str, *fields: str) -> Any:
        data = self._web.get(f"{self._url}/w/rest.php/v1/{endpoint}").data
        with suppress(ValueError):
            reply = json.loads(data)
            if isinstance(reply, dict) and all(reply.get(field) is not None for field in fields):
                return reply
        raise SourceError(
            f"{self._url} didn't answer as Wikipedia does; check your network and the setting wikipedia.url."
        )


def _recall(path: Path) -> tuple[dict[str, str] | None, float]:
    try:
        return json.loads(path.read_bytes()), time.time() - path.stat().st_mtime
    except (OSError, ValueError):
        return None, 0


def _remember(path: Path, page: dict[str, str]) -> None:
    """A cache that can't be written is no reason to refuse a lesson."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
            json.dump(page, file)
        Path(file.name).replace(path)
        for old in sorted(path.parent.iterdir(), key=lambda kept: kept.stat().st_mtime)[:-CACHED_ARTICLES]:
            old.unlink()
