"""Lines in reading order become headings, paragraphs and list items."""

import re
from collections import Counter
from itertools import pairwise

from tutorbot.sources.cleaning.glossary import LONGEST_DEFINITION, split_entry
from tutorbot.sources.cleaning.wrapping import Joiner, runs_on
from tutorbot.sources.document import BlockKind
from tutorbot.sources.draft import BOLD, BULLET, END_BOLD, Draft, ends_sentence, unmarked
from tutorbot.sources.readers.pdf.lines import Line

Paragraph = list[Line]

FARTHEST_RESUMPTION = 200  # paragraphs; a figure or a table between a sentence's halves makes many
CAPTION = re.compile(
    r"(?:fig(?:ure|\.)|table|listing|algorithm|exhibit) ?[\dIVX]+(?:[.-]\d+)*(?:[:.|—]|(?-i: [A-Z])|$)", re.I
)
LEADERS = re.compile(r"(?:\. ?){5}")
NUMBERED = re.compile(r"\d+((?:\.\d+)*)\.? ")
RUN_IN_HEADING = re.compile(rf"^({BOLD}[^{END_BOLD}]*[\w)]{END_BOLD})(?= [A-Z][a-z]*,? [a-z])")
# Some fonts have raised digits of their own, which the file reports as plain ones.
LEVEL_NOTE_MARK = re.compile(r"(?<=[a-z]{4}[.,;”])\d{1,2}(?= [A-Za-z]|$)")
AUTHOR_YEAR = re.compile(r" ?\((?:see |e\.g\.,? )?[A-Z][^()]{1,200}, (?:19|20)\d\d[a-z]?(?:,[a-z])?\)")


def drafts_of(lines: list[Line], body_size: float, *, slides: bool) -> list[Draft]:
    joiner = Joiner(" ".join(line.text for line in lines))
    paragraphs = [p for p in _paragraphs(lines) if not CAPTION.match(unmarked(p[0].text))]
    paragraphs = [p for p in paragraphs if not any(LEADERS.search(line.text) for line in p)]
    if not slides:
        paragraphs = _resumed(paragraphs, body_size)
    sizes = sorted({p[0].size for p in paragraphs if _is_heading(p, body_size)}, reverse=True)
    drafts: dict[str | int, Draft] = {}
    for index, paragraph in enumerate(paragraphs):
        first = paragraph[0]
        text = LEVEL_NOTE_MARK.sub(
            "", AUTHOR_YEAR.sub(_citation, joiner.join(line.text for line in paragraph))
        )
        if not _is_heading(paragraph, body_size):
            draft = _body(text, is_small=first.size < 0.93 * body_size)
        elif slides:
            is_title = index == 0 or paragraphs[index - 1][0].page < first.page
            draft = Draft(unmarked(text), BlockKind.HEADING, 1) if is_title else _body(text, is_small=False)
        else:
            draft = Draft(unmarked(text), BlockKind.HEADING, _level(first, sizes))
        # A slide that is built up step by step is printed once for each step.
        drafts.setdefault(text if slides else index, draft._replace(page=first.page))
    return [draft for draft in drafts.values() if draft.text]


def _body(text: str, *, is_small: bool) -> Draft:
    """A few words that make no sentence are a figure's label or a table's cell."""
    if bullet := BULLET.match(text):
        return Draft(text[bullet.end() :], BlockKind.ITEM)
    if _is_prose(text):
        # A short paragraph under a run-in heading may be a glossary's entry.
        return Draft(RUN_IN_HEADING.sub(r"\1:" if text.count(" ") < LONGEST_DEFINITION else r"\1.", text))
    is_note = split_entry(text) or (not is_small and len(re.findall(r"[A-Za-z]{2,}", text)) > 3)
    return Draft(text if is_note else "", BlockKind.ITEM)


def _level(heading: Line, sizes: list[float]) -> int:
    """By size; but the smallest headings may be of several ranks, which only their numbers tell."""
    numbered = NUMBERED.match(unmarked(heading.text)) if heading.size == sizes[-1] else None
    return sizes.index(heading.size) + 1 + (numbered[1].count(".") if numbered else 0)


def _citation(found: re.Match[str]) -> str:
    """A paper is hard to read through its citations. "(Paris, 1889)" looks like one, but may not be."""
    is_noun = re.search(
        r"\b(?:in|by|of|to|following)$", found.string[max(found.start() - 10, 0) : found.start()], re.I
    )
    return "" if re.search(r"et al\.| and | & |\d; ", found[0]) and not is_noun else found[0]


def _paragraphs(lines: list[Line]) -> list[Paragraph]:
    steps = Counter(
        (a.size, round((b.y - a.y) / a.size, 1)) for a, b in pairwise(lines) if runs_on(a.text, b.text)
    )
    leading = {size: step for (size, step), _ in reversed(steps.most_common()) if 0.8 < step < 3}
    paragraphs: list[Paragraph] = []
    for line in lines:
        if not (paragraphs and _continues(paragraphs[-1], line, leading.get(line.size, 1.25))):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _continues(paragraph: Paragraph, line: Line, leading: float) -> bool:
    last, em = paragraph[-1], line.size
    if line.page != last.page or not _same_size(last, line):
        return False
    if abs(line.y - last.y) < 0.3 * em:  # a loose line of justified text, not the cells of a table
        return 0 < line.left - last.right < 3 * em and len(paragraph) > 1 and not line.bold
    if not 0 < line.y - last.y < (leading + 0.22) * em or line.right < min(last.left, paragraph[0].left):
        return False
    if split_entry(paragraph[0].text) and split_entry(line.text):
        return runs_on(last.text, line.text) and _is_full(paragraph, line)
    if BULLET.match(line.text):  # or a number or a dash that happens to start the line
        is_inline = " (2) " in line.text or (line.text[0] in "(0123456789–" and _is_mid_sentence(paragraph))
        return is_inline and _is_full(paragraph, line)
    if runs_on(last.text, line.text):
        return True
    if ends_sentence(last.text) and CAPTION.match(unmarked(paragraph[0].text)):
        return False  # a caption is dropped, and must take no text with it
    if last.bold != line.bold and (len(paragraph) == 1 or line.bold) and not _is_mid_sentence(paragraph):
        return False
    # The first line of a list item or a reference hangs out; that of a paragraph is set in.
    shift = line.left - last.left
    if ends_sentence(last.text) and len(paragraph) > 1 and abs(shift) > 0.6 * em:
        return False
    return _is_full(paragraph, line) or (last.bold and line.bold and not NUMBERED.match(unmarked(line.text)))


def _is_full(paragraph: Paragraph, line: Line) -> bool:
    """Whether the next line's first word would not have fitted on the paragraph's last."""
    word = (len(line.text.split()[0]) + 1) * (line.right - line.left) / len(line.text)
    margin = max(other.right for other in [*paragraph[-3:], line])
    is_narrow = margin - line.left < 12 * line.size and line.size < 14
    return paragraph[-1].right + word + line.size > margin and not is_narrow


def _is_mid_sentence(paragraph: Paragraph) -> bool:
    text = paragraph[-1].text
    is_entry = BULLET.match(paragraph[0].text) or paragraph[0].bold
    return not (is_entry or ends_sentence(text) or text.endswith((":", ";", "; and", "; or")))


def _resumed(paragraphs: list[Paragraph], body_size: float) -> list[Paragraph]:
    """Rejoin the paragraphs that a new column or page, a figure or a table broke in mid-sentence."""
    joined: list[Paragraph] = []
    broken: list[int] = []  # the latest paragraphs that stopped short
    for paragraph in paragraphs:
        index = next(
            (i for i in reversed(broken) if _resumes(joined[i], paragraph, joined[i + 1 :])), len(joined)
        )
        if index == len(joined):
            joined.append(paragraph)
        else:
            # What stood between the halves is a figure's labels or a table, unless it is prose.
            joined[index:] = [
                joined[index] + paragraph,
                *(p for p in joined[index + 1 :] if _has_sentence(p)),
            ]
        broken = [i for i in broken if len(joined) - FARTHEST_RESUMPTION < i < index][-4:]
        last = joined[index][-1]
        is_long = last.right - last.left >= 11 * last.size and _is_wordy(last.text)
        if is_long and not (
            ends_sentence(last.text) or last.text.endswith(":") or _is_heading(joined[index], body_size)
        ):
            broken.append(index)
    return joined


def _resumes(broken: Paragraph, paragraph: Paragraph, between: list[Paragraph]) -> bool:
    last, first = broken[-1], paragraph[0]
    is_item = BULLET.match(first.text) and not (first.text[0] == "(" and _is_mid_sentence(broken))
    if not _same_size(last, first) or first.bold or is_item or first.page - last.page > 2:
        return False
    if not (_has_sentence(paragraph) or len(first.text) > 30):
        return False
    moved_on = first.page > last.page or first.y < last.y
    is_full = last.right > max(line.right for line in broken[-3:] if line.page == last.page) - 6 * last.size
    passed = sum(_has_sentence(other) and _same_size(other[0], first) for other in between)
    if runs_on(last.text, first.text):
        return passed <= 2 and (moved_on or (is_full and len(broken) > 1))
    if passed or any(other[0].bold or other[0].size > 1.12 * first.size for other in between):
        return False
    is_text = _has_sentence(paragraph) and not split_entry(first.text)
    return moved_on and is_full and is_text and len(last.text) > 30 and _is_mid_sentence(broken)


def _has_sentence(paragraph: Paragraph) -> bool:
    return len(paragraph) > 2 or (ends_sentence(paragraph[-1].text) and _is_wordy(paragraph[-1].text))


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) < 0.06 * one.size


def _is_heading(paragraph: Paragraph, body_size: float) -> bool:
    first = paragraph[0]
    if len(paragraph) > 3 or sum(len(line.text.split()) for line in paragraph) > 16 or first.text[0] in "•-–":
        return False
    stands_out = first.size > 1.12 * body_size or (
        all(line.bold for line in paragraph) and first.size > 0.93 * body_size
    )
    return stands_out and not unmarked(paragraph[-1].text).endswith((".", ","))


def _is_prose(text: str) -> bool:
    return _is_wordy(text) and (ends_sentence(text) or text.endswith(":") or len(text) > 200)


def _is_wordy(text: str) -> bool:
    return 2 * sum(map(str.isalpha, text)) > len(text)
