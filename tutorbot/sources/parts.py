"""The parts of a long Document, so that a learner can pick a chapter, a section or some pages."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from tutorbot.errors import SourceError
from tutorbot.sources.cleaning.assembly import one_line, opening_words
from tutorbot.sources.document import BlockKind, Document

MOST_PARTS = 40
SMALLEST_PART = 60  # words; less than this stays with a neighbour
UNTITLED_PART = 1500  # words, where no headings divide the text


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
    """A part by its number in `parts`, or any section by its heading or some words of it."""
    listed, wanted = parts(document), one_line(wanted)
    if re.fullmatch(r"[0-9]{1,4}", wanted):
        found = listed[int(wanted) - 1 : int(wanted)] if int(wanted) else []
    else:
        found = _named(listed + _sections(document), wanted)
    if not found:
        choices = "; ".join(f"{number}. {part.title}" for number, part in enumerate(listed, 1))
        raise SourceError(f"There is no section “{wanted}”; choose from: {choices}")
    return excerpt(document, found[0])


def pick_pages(document: Document, wanted: str) -> Document:
    """Pages such as "3-7,9", counted from the file's first. A paragraph is on the page where it starts."""
    last = max(block.page for block in document.blocks)
    if not last:
        raise SourceError("Only a PDF has pages; pick a section instead.")
    wanted = one_line(wanted)
    ranges = []
    for piece in wanted.split(","):
        found = re.fullmatch(r" ?([0-9]{1,6}) ?(?:([-–]) ?([0-9]{1,6})?)? ?", piece)
        if found is None or not 0 < int(found[1]) <= int(found[3] or found[1]):
            raise SourceError(f"“{wanted}” is no list of pages; write it like 3-7,9.")
        ranges.append(range(int(found[1]), int(found[3] or (last if found[2] else found[1])) + 1))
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


def _named(candidates: list[Part], wanted: str) -> list[Part]:
    def key(title: str) -> str:
        return " ".join(re.findall(r"\w+", title.casefold()))

    name = key(wanted)
    exact = [part for part in candidates if name in (key(part.title), key(part.title).lstrip("0123456789 "))]
    return (exact or [part for part in candidates if f" {name} " in f" {key(part.title)} "]) if name else []
