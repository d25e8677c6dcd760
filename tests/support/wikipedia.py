"""A server on loopback that answers as Wikipedia's REST API does, and serves other pages too.

with WikipediaServer() as server:
    monkeypatch.setenv("TUTORBOT_WIKIPEDIA__URL", server.url)
    server.add_article("Glacier", "A glacier is a body of ice.\\n\\nIt flows.")
"""

import html
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote, unquote, urlsplit

API = "/w/rest.php/v1"


@dataclass
class Reply:
    status: int = 200
    body: object = b""  # bytes, or an iterable of them to send piece by piece
    headers: dict = field(default_factory=dict)


class WikipediaServer:
    def __init__(self):
        self.articles = {}
        self.redirects = {}  # title -> title
        self.pages = {}  # path -> Reply
        self.next_replies = []  # each answers one request, whatever it asks for
        self.requests = []  # (path, headers)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.wikipedia = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def add_article(self, title, content):
        """The content is HTML, or plain paragraphs in which "## " starts a heading."""
        if not content.lstrip().startswith("<"):
            content = "".join(map(_element, content.strip().split("\n\n")))
        self.articles[title] = (
            f"<!DOCTYPE html><html><head><title>{html.escape(title)}</title></head>"
            f'<body class="mw-parser-output"><section>{content}</section></body></html>'
        )

    def add_disambiguation(self, title, meanings):
        links = "".join(
            f'<li><a rel="mw:WikiLink" href="./{_key(meaning)}">{html.escape(meaning)}</a></li>'
            for meaning in meanings
        )
        self.add_article(title, f'<ul>{links}</ul><meta property="mw:PageProp/disambiguation"/>')

    def add_page(self, path, body, content_type="text/html"):
        """Serve any file, and return its address."""
        body = body.encode() if isinstance(body, str) else body
        self.pages[path] = Reply(200, body, {"Content-Type": content_type})
        return self.url + path

    def answer(self, target):
        url = urlsplit(target)
        if self.next_replies:
            return self.next_replies.pop(0)
        if page := re.fullmatch(f"{API}/page/([^/]+)/with_html", url.path):
            return self._article(unquote(page[1]).replace("_", " "))
        if url.path == f"{API}/search/page":
            query = parse_qs(url.query)
            return _json({"pages": self._search(query["q"][0])[: int(query.get("limit", [50])[0])]})
        return self.pages.get(url.path, Reply(404))

    def _article(self, title):
        normal = title[0].upper() + title[1:]
        if normal != title and (normal in self.articles or normal in self.redirects):
            return Reply(301, headers={"Location": f"{API}/page/{_key(normal)}/with_html"})
        if title in self.redirects:
            return Reply(
                307, headers={"Location": f"{API}/page/{_key(self.redirects[title])}/with_html?redirect=no"}
            )
        if title not in self.articles:
            return _json({"errorKey": "rest-nonexistent-title", "httpCode": 404}, 404)
        licence = {
            "url": "https://creativecommons.org/licenses/by-sa/4.0/deed.en",
            "title": "Creative Commons Attribution-Share Alike 4.0",
        }
        page = {
            "id": 1,
            "key": title.replace(" ", "_"),
            "title": title,
            "latest": {"id": 1},
            "license": licence,
        }
        return _json(page | {"html": self.articles[title]})

    def _search(self, query):
        words = query.lower().split()
        found = [
            (title, None) for title, text in self.articles.items() if all(w in text.lower() for w in words)
        ]
        found += [(title, name) for name, title in self.redirects.items() if name.lower() == query.lower()]
        return [
            {
                "key": title.replace(" ", "_"),
                "title": title,
                "excerpt": "",
                "description": None,
                "matched_title": name,
            }
            for title, name in found
        ]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.wikipedia.requests.append((self.path, self.headers))
        reply = self.server.wikipedia.answer(self.path)
        whole = isinstance(reply.body, bytes)
        try:
            self.send_response(reply.status)
            for name, value in (
                ({"Content-Length": len(reply.body)} if whole else {}) | reply.headers
            ).items():
                self.send_header(name, str(value))
            self.end_headers()
            for piece in [reply.body] if whole else reply.body:
                self.wfile.write(piece)
        except ConnectionError:
            pass  # the client has had enough

    def log_message(self, *_):
        pass


def _element(paragraph):
    tag = "h2" if paragraph.startswith("#") else "p"
    return f"<{tag}>{html.escape(paragraph.lstrip('# '))}</{tag}>"


def _key(title):
    return quote(title.replace(" ", "_"), safe="")


def _json(value, status=200):
    return Reply(status, json.dumps(value).encode(), {"Content-Type": "application/json"})
