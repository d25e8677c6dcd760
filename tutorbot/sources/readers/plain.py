"""Plain text, whose structure has to be guessed from the shape of its lines."""

import re

from tutorbot.sources.cleaning import apparatus
from tutorbot.sources.cleaning.assembly import assemble
from tutorbot.sources.cleaning.formulas import undouble
from tutorbot.sources.cleaning.glossary import GLOSSARY, split_entry
from tutorbot.sources.cleaning.wrapping import Wrapping, across_blank_lines
from tutorbot.sources.document import BlockKind, Document
from tutorbot.sources.draft import BULLET, CHAPTER_NUMBER, Draft, ends_sentence, letters, printable
from tutorbot.sources.readers import gutenberg

LONGEST_HEADING = 90  # characters
SIDEBAR = 6  # this many short lines before any prose are a menu or a box that was flattened
OPENINGS = {"abstract", "introduction", "preface", "summary", "overview", *apparatus.CONTENTS}
RULE = re.compile(r"\s*(?:[-=_*~#] ?){3,}$")
MARKED_HEADING = re.compile(r"(={2,6}|#{1,6}(?= ))(.{1,200}?)=*$")
CHAPTER = re.compile(r"(?:chapter|part|book|unit|lecture|lesson) (?:\d+|[IVXLC]+|one|two|three)\b[.:]?", re.I)
NUMBERED = re.compile(r"\d+(?:\.\d+)+\.? ")
# What comes along when a Wikipedia page is copied, and records dumped as text.
FURNITURE = re.compile(
    r"(?:Main (?:articles?|page)|See also|Further information): |From Wikipedia, the free"
    r"|Jump to (?:nav|con|sea)"
    r"|This (?:article|section) (?:is about|needs|does not cite|may |has multiple|relies)|\(Redirected from "
    r"|For (?:other uses|the [^.]{1,80}|other [^.]{1,80}), see |Not to be confused with "
    r"|\".{1,60}\" redirects here"
    r"|This page was last edited |Text is available under |Retrieved from \"|\^ |\{['\"].*\}$"
)
LEAD_IN = re.compile(r"(?:[:,;—]| (?:is|are|the|that|and|or|as|by))(?:\[[^\[\]]*\])*$")
EDIT_LINK = re.compile(r" ?\[ ?edit(?: source)? ?\]$")


def read(text: str) -> Document:
    text, title = gutenberg.unpack(undouble(printable(text)))
    drafts = _drafts(_paragraphs(text))
    if not title and len(drafts) > 1 and _could_be_title(drafts[0]):
        title = _respaced(drafts.pop(0).text.rstrip(",:"), text[:5000])
    return assemble(title, _without_sidebar(drafts))


def _paragraphs(text: str) -> list[tuple[str, bool]]:
    """Each paragraph, and whether a blank line stands before it."""
    runs: list[list[str]] = [[]]
    for line in text.split("\n"):
        line = line.rstrip()
        if line and not RULE.match(line):
            runs[-1].append(line)
        elif line and len(runs[-1]) == 1 and line[0] in "=-" and _is_label(runs[-1][0]):
            runs[-1][0] = f"{'#' if line[0] == '=' else '##'} {runs[-1][0]}"
            runs.append([])
        elif runs[-1]:
            runs.append([])
    runs = across_blank_lines([lines for lines in runs if lines])
    wrapping = Wrapping(runs)
    return [
        (paragraph, index == 0)
        for lines in runs
        for index, paragraph in enumerate(wrapping.paragraphs(lines))
        if not FURNITURE.match(paragraph)
    ]


def _drafts(paragraphs: list[tuple[str, bool]]) -> list[Draft]:
    """Read from the end, since a heading is known by what follows it."""
    drafts: list[Draft] = []
    for index in reversed(range(len(paragraphs))):
        text, apart = paragraphs[index]
        following = drafts[-1] if drafts else Draft("")
        opens_list = any(BULLET.match(below) for below, _ in paragraphs[index + 1 : index + 2])
        apart = apart or ends_sentence(paragraphs[index - 1][0])
        if heading := _heading(text, following, apart=apart, opens_list=opens_list):
            drafts.append(heading)
        elif bullet := BULLET.match(text):
            drafts.append(_item(text[bullet.end() :]))
        elif not any(map(str.isalpha, text)):
            continue
        elif "\t" not in text and (len(text) > 150 or ends_sentence(text) or LEAD_IN.search(text)):
            drafts.append(Draft(text))
        else:
            drafts.append(_item(text))
    return drafts[::-1]


def _item(text: str) -> Draft:
    """Two columns are a term and its definition, as flash cards are exported; more are a table's row."""
    cells = re.split(r"\t+", text)
    if len(cells) > 2 and not ends_sentence(text):
        return Draft("")
    return Draft(": ".join(cells) if len(cells) == 2 and split_entry(text) else text, BlockKind.ITEM)


def _heading(text: str, following: Draft, *, apart: bool, opens_list: bool) -> Draft | None:
    if len(text) > 2 * LONGEST_HEADING:
        return None
    if marked := MARKED_HEADING.match(text):
        return Draft(marked[2], BlockKind.HEADING, len(marked[1]))
    if edit := EDIT_LINK.search(text):
        return Draft(text[: edit.start()], BlockKind.HEADING, 2)
    is_chapter = CHAPTER.match(text) and (text.isupper() or _is_label(text.rstrip(".")))
    is_number = CHAPTER_NUMBER.fullmatch(text) and following.kind is BlockKind.HEADING
    if is_chapter or is_number or letters(text) in apparatus.NAMES:
        return Draft(text.rstrip(".:"), BlockKind.HEADING, 1)
    if not apart:
        return None
    if text.removesuffix("continued.").isupper() and len(letters(text)) > 3 and "\t" not in text:
        return Draft(text.rstrip(".:"), BlockKind.HEADING, 1 if BULLET.match(text) else 2)
    if not _is_label(text) or (BULLET.match(text) and not text[0].isdigit()):
        return None
    if following.kind is BlockKind.PARAGRAPH and len(following.text) > 60:
        return Draft(text, BlockKind.HEADING, 3 if NUMBERED.match(text) else 2)
    opens_glossary = following.kind is not BlockKind.HEADING and split_entry(following.text)
    if (
        (opens_glossary or opens_list) and not split_entry(text) and not BULLET.match(text)
    ) or GLOSSARY.fullmatch(text):
        return Draft(text, BlockKind.HEADING, 2)
    return None


def _is_label(text: str) -> bool:
    if len(text) > LONGEST_HEADING or len(text.split()) > 12 or re.search(r"[\t=→]", text):
        return False
    is_whole = not (LEAD_IN.search(text) or ends_sentence(text.rstrip("?")))
    return is_whole and any(map(str.isalpha, text)) and not text[0].islower()


def _could_be_title(draft: Draft) -> bool:
    if draft.kind is BlockKind.HEADING:
        return not CHAPTER.match(draft.text) and letters(draft.text) not in OPENINGS
    return (
        _is_label(draft.text.rstrip(",") or ",")
        and not split_entry(draft.text)
        and len(draft.text.split()) <= 6
    )


def _respaced(title: str, opening: str) -> str:
    """Scraped text often has its title run together, and spells it out in the first sentence."""
    _title, *found = re.findall(" ?".join(map(re.escape, title)), opening, re.I) or [title]
    return title[0] + found[0][1:] if found and " " not in title and " " in found[0] else title


def _without_sidebar(drafts: list[Draft]) -> list[Draft]:
    for index, draft in enumerate(drafts):
        if len(draft.text.split()) > 8 or split_entry(draft.text):
            is_prose = draft.kind is BlockKind.PARAGRAPH and len(draft.text) > 200
            labels = sum(other.kind is BlockKind.ITEM for other in drafts[:index])
            return drafts[index:] if is_prose and labels >= SIDEBAR else drafts
    return drafts
