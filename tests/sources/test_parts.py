from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.documents import PROSE, read, texts
from tutorbot.errors import SourceError
from tutorbot.sources.document import Block, BlockKind, Document
from tutorbot.sources.parts import MOST_PARTS, excerpt, parts, pick_pages, pick_section

BODY = f"{PROSE} {PROSE}"
BOOK = read(f"{BODY}\n\n## The Moon\n{BODY}\n### Phases\n{BODY}\n## The Sun\n{BODY}", "Tides.md")
PAGED = Document("Tides", tuple(Block(f"Page {page}.", page=page) for page in range(1, 11)))


def test_parts_are_the_top_sections():
    assert [part.title for part in parts(BOOK)] == ["Opening", "The Moon", "The Sun"]
    moon = excerpt(BOOK, parts(BOOK)[1])
    assert (moon.title, texts(moon)) == ("Tides: The Moon", ["The Moon", BODY, "Phases", BODY])


def test_without_headings_parts_are_labelled_by_their_opening_words():
    found = parts(read("\n\n".join(f"Day {day} was calm. {PROSE}" for day in range(100))))
    assert len(found) == 4
    assert found[0].title == "Day 0 was calm. A tide is…"


@pytest.mark.parametrize(
    ("wanted", "title"),
    [("3", "The Sun"), ("the moon", "The Moon"), ("PHASES", "Phases"), ("sun", "The Sun")],
)
def test_a_section_by_number_or_title(wanted, title):
    assert pick_section(BOOK, wanted).blocks[0].text == title


@pytest.mark.parametrize(
    ("headings", "wanted", "title"),
    [
        (("1 Ebb", "2 Flow"), "2", "2 Flow"),
        (("Chapter I. Ebb", "Chapter II. Flow"), "2", "Chapter II. Flow"),
        (("1. Ebb", "2. Flow"), "1.1", "1.1 Slack water"),
        (("Chapter One", "Chapter Two"), "2", "Chapter Two"),
        (("10 Quay Street", "1915 onwards"), "3", "1915 onwards"),
        (("10 Quay Street", "1915 onwards"), "1915", "1915 onwards"),
        (("1 Ebb", "2 Flow"), "#2", "1 Ebb"),
        (("I am the tide", "1066 and after"), "2", "I am the tide"),
    ],
)
def test_a_number_is_the_one_that_the_chapter_bears(headings, wanted, title):
    first, second = headings
    book = read(f"{BODY}\n\n## {first}\n{BODY}\n### 1.1 Slack water\n{BODY}\n## {second}\n{BODY}", "Tides.md")
    assert pick_section(book, wanted).blocks[0].text == title


@pytest.mark.parametrize("wanted", ["0", "4", "Mars", "", "?"])
def test_a_missing_section_lists_what_there_is(wanted):
    with pytest.raises(SourceError, match="The Moon; The Sun"):
        pick_section(BOOK, wanted)


@pytest.mark.parametrize(
    ("wanted", "pages"), [("3-5,9", [3, 4, 5, 9]), (" 2 , 1–2", [1, 2]), ("9-", [9, 10])]
)
def test_pages(wanted, pages):
    assert [block.page for block in pick_pages(PAGED, wanted).blocks] == pages


@pytest.mark.parametrize(
    ("document", "wanted", "cause"),
    [
        (PAGED, "7-3", "like 3-7,9"),
        (PAGED, "x", "like 3-7,9"),
        (PAGED, "40", "page 10"),
        (BOOK, "1", "Only a PDF"),
    ],
)
def test_pages_that_are_not_there(document, wanted, cause):
    with pytest.raises(SourceError, match=cause):
        pick_pages(document, wanted)


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(1, 900)), min_size=1, max_size=30), st.integers(1, 20)
)
def test_parts_cover_any_document_once(shapes, times):
    blocks = [
        Block("Ebb", BlockKind.HEADING, level) if level else Block(" ".join(["ebb"] * words))
        for level, words in shapes * times
    ]
    found = parts(Document("Tides", tuple(blocks)))
    assert len(found) <= MOST_PARTS
    assert (found[0].start, found[-1].end) == (0, len(blocks))
    assert all(one.start < one.end == after.start for one, after in pairwise(found))


def test_a_missing_chapter_is_not_a_heading_that_merely_holds_its_number():
    book = read(f"## 1 Ebb\n{BODY}\n### 1.3 Slack water\n{BODY}\n## 2 Flow in 3 bays\n{BODY}", "Tides.md")
    with pytest.raises(SourceError, match="no section “3”"):
        pick_section(book, "3")
