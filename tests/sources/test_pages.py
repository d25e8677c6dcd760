import pytest

from tests.support.documents import PROSE, marked, read, texts
from tutorbot.errors import AmbiguousTopic, SourceError

SECOND = (
    "Twice a month the Sun and the Moon pull in one line, and the range of the tide is then at its greatest."
)


def saved(content):
    return (
        "<html><head><title>Tide - Wikipedia</title>"
        '<link rel="canonical" href="https://en.wikipedia.org/wiki/Tide">'
        f"</head><body><ul><li>Main page</li></ul>"
        f'<div id="mw-content-text">{content}</div><p>Privacy</p></body></html>'
    )


def test_a_web_page_gives_its_article():
    document = read(
        "<html><head><title>How tides work | Sea News</title></head><body><nav><a href='/'>Home</a></nav>"
        "<div class='cookie-banner'><p>We use cookies to make this site better for you.</p></div>"
        f"<article><h1>How tides work</h1><p>{PROSE}</p><h2>Spring tides</h2>"
        "<figure><img src='a.png'><figcaption>A harbour at low water.</figcaption></figure>"
        f"<p>{SECOND.replace('range', '<b>range</b>')}</p><pre>tide = 1</pre></article>"
        "<div id='comments'><h2>Comments</h2><p>What a fine article this is, thank you so much.</p></div>"
        "<footer>All rights reserved.</footer></body></html>",
        "a.html",
    )
    assert document.title == "How tides work"
    assert texts(document) == [PROSE, "Spring tides", SECOND]
    assert marked(document, "bold") == ["range"]


def test_a_page_that_scripts_would_fill_has_no_text():
    with pytest.raises(SourceError, match="no text"):
        read("<html><body><div id='app'></div><script>start()</script></body></html>", "a.html")


def test_deep_nesting_is_no_trouble():
    assert read(saved("<div><span>" * 2000 + PROSE + "</span></div>" * 2000), "a.html").text == PROSE


def test_a_wikipedia_page_gives_its_prose_and_its_credit():
    document = read(
        saved(
            '<div class="hatnote">For the soap, see Tide (brand).</div>'
            f'<table class="infobox"><tr><td>{SECOND}</td></tr></table>'
            '<p>The <b>tide</b> (<span class="IPA">/taɪd/</span>) lifts the <a href="/wiki/Sea">sea</a>'
            '<sup class="reference"><a href="#n">[1]</a></sup> by 10<sup>2</sup> cm.</p>'
            '<h2>Causes<span class="mw-editsection">[edit]</span></h2>'
            '<p>The pull falls with <span class="mwe-math-mathml-inline" style="display: none;">'
            '<math alttext="{\\displaystyle r^{3}}"><mi>r</mi><mn>3</mn></math></span>'
            '<img class="mwe-math-fallback-image-inline" alt="r^{3}">.</p>'
            '<h2>Notes</h2><ol class="references"><li>A note.</li></ol>'
            "<h2>See also</h2><ul><li>Tide mill</li></ul>"
        ),
        "a.html",
    )
    assert document.title == "Tide"
    assert texts(document) == ["The tide lifts the sea by 10² cm.", "Causes", "The pull falls with r³."]
    assert (marked(document, "bold"), marked(document, "links")) == (["tide"], ["sea"])
    assert all(part in document.credit for part in ("en.wikipedia.org/wiki/Tide", "CC BY-SA", "changed"))


def test_a_saved_disambiguation_page_offers_its_meanings():
    page = saved(
        '<ul><li><a href="/wiki/Tide_(brand)">Tide</a>, a <a href="/wiki/Soap">soap</a></li>'
        '<li><a class="new" href="/wiki/Tide_(band)">Tide</a></li>'
        '<li><a href="/wiki/Ocean_tide">tide</a></li></ul>'
        '<table id="disambigbox"></table>'
    )
    with pytest.raises(AmbiguousTopic, match="Ocean tide") as raised:
        read(page, "a.html")
    assert raised.value.titles == ("Tide (brand)", "Ocean tide")


def test_absurd_nesting_is_refused_before_it_is_parsed():
    with pytest.raises(SourceError, match="nests"):
        read("<div>" * 500_000 + PROSE, "a.html")
