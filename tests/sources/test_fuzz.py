"""Whatever the bytes, the outcome is a well-formed Document or a SourceError."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.documents import PROSE, column, docx, epub, paragraph, pdf
from tutorbot.errors import SourceError
from tutorbot.sources.loading import read_bytes

PIECES = [
    *" \t\n\r\x0c\x1b\xa0\xad\u200a\u2028\ufdd0\ufdd1\ufdd4\ufffd\u0301()[]{}<>$*_^#=|\\`&:;,.-–•",
    *["\n\n", "the sea", "Ebb", "Tide: the rise", "1. ", "[1]", "[[", "]]", "**", "==", "$$", "---", "```"],
    *["{\\displaystyle ", "\\frac", "https://a.b", "/ˈa/", "&amp;", "&#27;", "&#10;", "&#xFDD0;", "\x1b[31m"],
    *[
        "<b>",
        "</b>",
        "<a href=x>",
        "<p>",
        "<h2>",
        "<li>",
        "<br>",
        "<table><tr><td>",
        "<td>",
        "<dl><dt>",
        "<dd>",
    ],
    *["<sup>", "<math>", "<hgroup>", "Glossary", "Contents", "References", "CHAPTER I", "# ", PROSE],
]
FILES = {
    "a.pdf": pdf(column(PROSE), column(PROSE)),
    "a.docx": docx(paragraph(PROSE)),
    "a.epub": epub(f"<body><p>{PROSE}</p></body>"),
}
UNCLEAN = re.compile("[\x00-\x1f\x7f-\x9f\xa0\u2028\ufdd0-\ufdef\ufffd]|  |^ | $")


def check(data, name):
    try:
        document = read_bytes(data, name)
    except SourceError as error:
        assert not UNCLEAN.search(str(error))
        return
    assert document.title and not UNCLEAN.search(document.title)
    assert document.blocks
    for block in document.blocks:
        assert block.text and not UNCLEAN.search(block.text)
        for start, end in block.bold + block.links:
            assert 0 <= start < end <= len(block.text)
            assert block.text[start:end] == block.text[start:end].strip()
        if block.kind == "definition":
            assert block.bold[0][0] == 0 and block.text[block.bold[0][1] :].startswith(": ")


@pytest.mark.parametrize(
    ("name", "opening"), [("a.txt", ""), ("a.md", ""), ("a.html", '<div class="mw-parser-output">')]
)
@settings(max_examples=200)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_text(name, opening, pieces):
    check((opening + "".join(pieces)).encode(), name)


@pytest.mark.parametrize("name", FILES)
@given(data=st.data())
def test_truncated_and_corrupted_files(name, data):
    whole = FILES[name]
    at = data.draw(st.integers(0, len(whole)))
    noise = data.draw(st.binary(min_size=1, max_size=8))
    check(whole[:at], name)
    check(whole[:at] + noise + whole[at + len(noise) :], name)
