import gzip
import itertools
import os
import time

import pytest

from tests.support.documents import PROSE, column, pdf
from tests.support.wikipedia import Reply, WikipediaServer
from tutorbot.errors import AmbiguousTopic, SourceError
from tutorbot.settings import load_settings
from tutorbot.sources import limits
from tutorbot.sources.loading import load
from tutorbot.sources.source import Link, Topic


@pytest.fixture
def server(monkeypatch):
    with WikipediaServer() as server:
        monkeypatch.setenv("TUTORBOT_WIKIPEDIA__URL", server.url)
        server.add_article("Spring tide", PROSE)
        yield server


def fetch(source, **options):
    return load(source, load_settings(), **options)


@pytest.mark.parametrize(
    "source",
    [
        Topic("Spring tide"),
        Topic("spring tide"),
        Topic("SPRING TIDE"),
        Topic("King tide"),
        Link("https://en.wikipedia.org/wiki/Spring_tide#Causes"),
        Link("https://en.m.wikipedia.org/w/index.php?title=Spring%20tide"),
    ],
)
def test_an_article_is_found_and_credited(server, source):
    server.redirects["King tide"] = "Spring tide"
    document = fetch(source, public_only=True)
    assert (document.title, document.text) == ("Spring tide", PROSE)
    assert all(part in document.credit for part in ("/wiki/Spring_tide", "CC BY-SA 4.0", "changed"))


@pytest.mark.parametrize("title", ["AC/DC", "Who? & Why%", "Gödel"])
def test_a_title_stays_a_title_in_the_address(server, title):
    server.add_article(title, PROSE)
    assert fetch(Topic(title)).title == title


def test_a_disambiguation_page_offers_a_choice(server):
    server.add_disambiguation("Spring", ["Spring tide", "Spring (season)"])
    with pytest.raises(AmbiguousTopic, match="Spring tide") as raised:
        fetch(Topic("Spring"))
    assert raised.value.titles == ("Spring tide", "Spring (season)")


def test_a_search_offers_its_hits_rather_than_guess(server):
    with pytest.raises(AmbiguousTopic) as raised:
        fetch(Topic("sailors harbour"))
    assert raised.value.titles == ("Spring tide",)
    with pytest.raises(SourceError, match="no article called “Zzz”"):
        fetch(Topic("Zzz"))


def test_the_operator_is_named_to_wikipedia_only(server, monkeypatch):
    monkeypatch.setenv("TUTORBOT_WIKIPEDIA__CONTACT", "teacher@example.org")
    fetch(Topic("Spring tide"))
    fetch(Link(server.add_page("/a", PROSE, "text/plain")))
    to_wikipedia, to_others = (headers["User-Agent"] for _, headers in server.requests)
    assert to_wikipedia.startswith("tutorbot/") and "(teacher@example.org) httpx/" in to_wikipedia
    assert "teacher" not in to_others


def test_retry_after_is_obeyed(server):
    server.next_replies = [Reply(429, headers={"Retry-After": 1})]
    said, start = [], time.monotonic()
    assert fetch(Topic("Spring tide"), progress=said.append).text == PROSE
    assert time.monotonic() - start >= 1
    assert any("busy" in line for line in said)


@pytest.mark.parametrize(("wait", "requests"), [("3600", 1), ("Fri, 01 Jan 2100 00:00:00 GMT", 1), ("0", 3)])
def test_a_server_that_stays_busy_is_left_alone(server, wait, requests):
    server.next_replies = [Reply(429, headers={"Retry-After": wait})] * 5
    with pytest.raises(SourceError, match="too many requests"):
        fetch(Topic("Spring tide"))
    assert len(server.requests) == requests


def test_an_article_is_cached_and_an_old_copy_serves_in_an_outage(server, home):
    first = fetch(Topic("Spring tide"))
    assert (fetch(Topic("Spring tide")), len(server.requests)) == (first, 1)
    [cached] = (home / "wikipedia").iterdir()
    os.utime(cached, (0, 0))
    server.next_replies = [Reply(500)]
    assert (fetch(Topic("Spring tide")), len(server.requests)) == (first, 2)
    cached.write_text("{")
    assert fetch(Topic("Spring tide")) == first


def test_no_network():
    with pytest.raises(SourceError, match="can't be reached"):
        fetch(Topic("Tide"))


def test_a_login_page_in_place_of_the_api(server):
    server.next_replies = [Reply(200, b"<html>Log in to the hotel's network</html>")]
    with pytest.raises(SourceError, match="didn't answer as Wikipedia does"):
        fetch(Topic("Tide"))


@pytest.mark.parametrize(
    ("path", "body", "kind"),
    [
        ("/story.json", f"<article><p>{PROSE}</p></article>", "text/html; charset=utf-8"),
        ("/get", pdf(column(PROSE)), "application/octet-stream"),
        ("/", PROSE, "text/plain"),
    ],
)
def test_any_format_by_link(server, path, body, kind):
    server.pages["/old"] = Reply(302, headers={"Location": server.add_page(path, body, kind)})
    document = fetch(Link(server.url.replace("//", "//ann:secret@") + "/old"))
    assert (document.text, document.credit) == (PROSE, f"From {server.url}/old")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(404), "no such page"),
        (Reply(403), "save it from your browser"),
        (Reply(302, headers={"Location": "/a"}), "redirects too many times"),
        (Reply(302, headers={"Location": "file:///notes.txt"}), "Only http and https"),
        (Reply(200, [b"cut"], {"Content-Length": 100}), "broke off"),
        (Reply(200, [b""], {"Content-Length": 10**9}), "over the limit"),
        (Reply(200, itertools.repeat(b"x" * 50_000)), "over the limit"),
        (Reply(200, gzip.compress(b"x" * 2_000_000), {"Content-Encoding": "gzip"}), "over the limit"),
        (Reply(200, b"x", {"Content-Encoding": "gzip, gzip"}), "can't be unpacked"),
    ],
)
def test_a_failed_download_names_its_cause(server, monkeypatch, reply, cause):
    monkeypatch.setattr(limits, "DOWNLOAD_BYTES", limits.MB)
    server.pages["/a"] = reply
    with pytest.raises(SourceError, match=cause):
        fetch(Link(f"{server.url}/a"))


def test_a_dripping_download_is_stopped(server, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.2)
    server.pages["/a"] = Reply(200, (time.sleep(0.02) or b"x" for _ in range(100)))
    with pytest.raises(SourceError, match="took over"):
        fetch(Link(f"{server.url}/a"))


@pytest.mark.parametrize(
    "url", ["http://", "http://[::1", "http://a\0b/", "ftp://127.0.0.1/a", "http://xn--/"]
)
def test_a_malformed_link(url):
    with pytest.raises(SourceError, match=r"valid web address|Only http"):
        fetch(Link(url))


def test_a_strangers_link_does_not_reach_this_machine(server):
    with pytest.raises(SourceError, match="public"):
        fetch(Link(server.add_page("/private", PROSE)), public_only=True)
    assert not server.requests
