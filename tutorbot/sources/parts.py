"""The parts of a long Document, so that a learner can pick a chapter, a section or some pages."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from tutorbot.errors import SourceError
from tutorbot.numerals import CARDINALS, from_roman
from tutorbot.sources.cleaning.assembly import one_line, opening_words
from tutorbot.sources.document import BlockKind, Document

MOST_PARTS = 40
SMALLEST_PART = 60  # words; less than this stays with a neighbour
UNTITLED_PART = 1500  # words, where no headings divide the text
NUMBER_WORDS = CARDINALS.split()[:13]
LABEL = re.compile(r"(?:chapter|section|part|unit|lecture|lesson|book) ", re.I)
NUMBER = re.compile(r"(?:\d{1,3}(?:\.\d{1,3})*|[IVXL]+(?![ ]*[a-z]))\b(?!['’,-]\w)")


@dataclass(frozen=True)
class Part:
    title: str
    start: int  # the blocks from start up to, but not including, end
    end: int
    words: int


def parts(document: Document) -> list[Part]:
    """Parts that cover the document, in order."""
    blocks = document.blocks
    before = [0, *accumulate(block.text.count(" ") + 1 for block in blocks)]  # words before each block
    starts = _by_headings(document, before) or _spaced(range(len(blocks)), before, UNTITLED_PART)
    return [
        Part(_title(document, start, end), start, end, before[end] - before[start])
        for start, end in pairwise([*starts, len(blocks)])
    ]


def excerpt(document: Document, part: Part) -> Document:
    if (part.start, part.end) == (0, len(document.blocks)):
        return document
    return replace(
        document, title=f"{document.title}: {part.title}", blocks=document.blocks[part.start : part.end]
    )


def pick_section(document: Document, wanted: str) -> Document:
    """By its heading's number or words. "#3" is the third of `parts`; so is "3" if they are unnumbered."""
    listed, sections, wanted = parts(document), _sections(document), one_line(wanted)
    by_rank = sorted(sections, key=lambda section: document.blocks[section.start].level)
    numbered = {_number(section.title): section for section in reversed(by_rank) if _number(section.title)}
    places = {f"#{number}": part for number, part in enumerate(listed, 1)}
    if not {"1", "2"} <= numbered.keys():
        numbered |= {place[1:]: part for place, part in places.items() if place[1:] not in numbered}
    chosen = places.get(wanted) or numbered.get(wanted)
    is_number = re.fullmatch(r"#?[\d.]+", wanted)  # then it must open the heading: "3" is not "1.3 Frames"
    others = [
        part for part in listed + sections if not is_number or part.title.split()[0].rstrip(".:,") == wanted
    ]
    found = [chosen] if chosen else _named(others, wanted)
    if not found:
        choices = "; ".join(part.title for part in listed)
        raise SourceError(f"There is no section “{wanted}”; choose from: {choices}")
    return excerpt(document, found[0])


def page_ranges(wanted: str) -> list[range]:
    """Of a list such as "3-7,9" or "40-"."""
    ranges = []
    for piece in one_line(wanted).split(","):
        found = re.fullmatch(r" ?([0-9]{1,6}) ?(?:([-–]) ?([0-9]{1,6})?)? ?", piece)
        if found is None or not 0 < int(found[1]) <= int(found[3] or found[1]):
            raise SourceError(f"“{one_line(wanted)}” is no list of pages; write it like 3-7,9.")
        ranges.append(range(int(found[1]), int(found[3] or (10**6 if found[2] else found[1])) + 1))
    return ranges


def pick_pages(document: Document, wanted: str) -> Document:
    """Pages are counted from the file's first. A paragraph is on the page where it starts."""
    last = max(block.page for block in document.blocks)
    if not last:
        raise SourceError("Only a PDF has pages; pick a section instead.")
    wanted, ranges = one_line(wanted), page_ranges(wanted)
    blocks = tuple(block for block in document.blocks if any(block.page in pages for pages in ranges))
    if not blocks:
        raise SourceError(f"There is no text on pages {wanted}; the text ends on page {last}.")
    return replace(document, title=f"{document.title}: pages {wanted}", blocks=blocks)


def _by_headings(document: Document, before: list[int]) -> list[int]:
    """The starts of the highest rank of headings that really divides the text."""
    levels = {i: block.level for i, block in enumerate(document.blocks) if block.kind is BlockKind.HEADING}
    starts: list[int] = []
    for deepest in sorted(set(levels.values())):
        starts = _spaced([i for i, level in levels.items() if level <= deepest], before, SMALLEST_PART)
        largest = max(before[end] - before[start] for start, end in pairwise([*starts, len(before) - 1]))
        if len(starts) > 1 and largest <= max(0.6 * before[-1], UNTITLED_PART):
            return starts
    return []


def _spaced(candidates: list[int] | range, before: list[int], words: float) -> list[int]:
    """Starts, chosen among the candidates, that leave each part about this many words or more."""
    starts = [0]
    for index in candidates:
        if before[index] - before[starts[-1]] >= words and before[-1] - before[index] >= words / 3:
            starts.append(index)
    return starts if len(starts) <= MOST_PARTS else _spaced(candidates, before, words * 1.3)


def _title(document: Document, start: int, end: int) -> str:
    first, *rest = document.blocks[start:end]
    rank = document.blocks[end].level if end < len(document.blocks) else 0
    if start == 0 and rank:  # a title page too short to be a part stays with the first chapter
        return next((block.text for block in (first, *rest) if 0 < block.level <= rank), "Opening")
    return first.text if first.kind is BlockKind.HEADING else opening_words(first)


def _sections(document: Document) -> list[Part]:
    """Every heading with what stands under it."""
    blocks = document.blocks
    sections, unclosed = [], list[int]()
    for index in range(len(blocks) + 1):
        if index == len(blocks) or blocks[index].kind is BlockKind.HEADING:
            while unclosed and (index == len(blocks) or blocks[unclosed[-1]].level >= blocks[index].level):
                start = unclosed.pop()
                words = sum(block.text.count(" ") + 1 for block in blocks[start:index])
                sections.append(Part(blocks[start].text, start, index, words))
            unclosed.append(index)
    return sorted(sections, key=lambda section: section.start)


def _number(title: str) -> str:
    """As in "3 Links", "3.2 Frames" and "Chapter III"."""
    label = LABEL.match(title)
    if label and (word := re.split(r"[ .:]", title[label.end() :].lower())[0]) in NUMBER_WORDS:
        return str(NUMBER_WORDS.index(word))
    found = NUMBER.match(title, label.end() if label else 0)
    return from_roman(found[0].lower()) or found[0] if found else ""


def _named(candidates: list[Part], wanted: str) -> list[Part]:
    def key(title: str) -> str:
        return " ".join(re.findall(r"\w+", title.casefold()))

    name = key(wanted)
    exact = [part for part in candidates if name in (key(part.title), key(part.title).lstrip("0123456789 "))]
    return (exact or [part for part in candidates if f" {name} " in f" {key(part.title)} "]) if name else []
