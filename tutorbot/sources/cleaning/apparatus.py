"""The apparatus around a text: its contents, references, index and lists of links.

A heading's name is never enough to drop a section, since a learner's own notes may stand under "Notes",
and a lesson on C++ under "References". What follows the heading has to look the part too.
"""

import re
from itertools import pairwise

from tutorbot.sources.document import Block, BlockKind
from tutorbot.sources.draft import ends_sentence, letters

BOOK = 100_000  # characters
CONTENTS = {"contents", "tableofcontents"}
THANKS = {"acknowledgments", "acknowledgements", "acknowledgment", "acknowledgement"}
IMPRINT = re.compile(
    r"copyright(?:details?|notice)?|licen[cs]e|credits|printinghistory|abouttheauthors?|colophon"
)
LISTS = {
    "seealso", "externallinks", "furtherreading", "bibliography", "workscited", "literaturecited",
    "footnotes", "endnotes", "citations", "notesandreferences", "referencesandnotes",
    "listoffigures", "listoftables", "listofillustrations",
}  # fmt: skip
MAYBE_LISTS = {"references", "notes", "sources", "index"}
# Their wrong choices and made-up cases would be taught as facts.
EXERCISES = re.compile(
    r"(?:chapter|review|selfcheck|practice|discussion|criticalthinking|multiplechoice|study)?"
    r"(?:questions?|exercises|problems|quiz)"
)
NAMES = CONTENTS | THANKS | LISTS | MAYBE_LISTS
REFERENCE = re.compile(
    r"\b(?:ISBN|doi|arXiv|Retrieved|Archived|Press|Proceedings|Journal|et al|[Vv]ol\.|pp?\. ?\d)|^[\^↑]"
    r"|\((?:\w+ ){0,2}\d{4}[a-z]?[),]|[.,] \d{4}[a-z]?\.|, [A-Z]\.|, \d+(?:[–-]\d+)?\.?$"
)


def without_apparatus(blocks: list[Block]) -> list[Block]:
    sections = _sections(_without_contents(blocks))
    length = _length(blocks)
    others = [section for section in sections if not _is_exercises(section)]
    if 2 * sum(map(_length, others)) > length:  # notes that are mostly questions and answers stay whole
        sections = others
    kept: list[Block] = []
    dropped_level = 0
    for index, section in enumerate(sections):
        heading, *body = section
        # In a book, small and at either end; elsewhere "Copyright" may well be the subject.
        is_outer = min(index, len(sections) - 1 - index) < 6 and _length(body) < length / 50 and length > BOOK
        if heading.kind is not BlockKind.HEADING:
            kept += section
        elif _is_apparatus(letters(heading.text), body) or (
            is_outer and IMPRINT.fullmatch(letters(heading.text))
        ):
            dropped_level = heading.level
            if letters(heading.text) == "externallinks" and _length(kept) > 0.8 * length:
                break  # nothing but links follows in a Wikipedia article
        elif not (0 < dropped_level < heading.level) or _is_prose(body):
            dropped_level = 0
            kept += section
    return _without_empty_sections(kept)


def _length(blocks: list[Block]) -> int:
    return sum(len(block.text) for block in blocks)


def _sections(blocks: list[Block]) -> list[list[Block]]:
    starts = [i for i, block in enumerate(blocks) if i == 0 or block.kind is BlockKind.HEADING]
    return [blocks[start:end] for start, end in pairwise([*starts, len(blocks)])]


def _is_exercises(section: list[Block]) -> bool:
    heading, *body = section
    if heading.kind is not BlockKind.HEADING or not EXERCISES.fullmatch(letters(heading.text)):
        return False
    return 8 * sum("?" in block.text or block.text.startswith("Exercise") for block in body) >= len(body)


def _is_apparatus(name: str, body: list[Block]) -> bool:
    if name in MAYBE_LISTS:
        return 2 * sum(map(_is_reference, body)) >= len(body) > 0
    return name in THANKS or (name in LISTS and not _is_prose(body))


def _is_reference(block: Block) -> bool:
    linked = sum(end - start for start, end in block.links)
    return REFERENCE.search(block.text) is not None or 2 * linked > len(block.text)


def _is_prose(body: list[Block]) -> bool:
    prose = [b for b in body if len(b.text) > 150 and ends_sentence(b.text) and not _is_reference(b)]
    return 2 * _length(prose) > _length(body)


def _without_contents(blocks: list[Block]) -> list[Block]:
    """A table of contents ends where its first entry comes again, or else at the first sentence."""
    names = (letters(block.text) if len(block.text) < 25 else "" for block in blocks[:200])
    start = next((i for i, name in enumerate(names) if name in CONTENTS), len(blocks))
    if start + 1 >= len(blocks):
        return blocks
    first, room = letters(blocks[start + 1].text), _length(blocks) // 20
    for end in range(start + 2, len(blocks)):
        room -= len(blocks[end].text)
        if room < 0:
            break
        if blocks[end].kind is BlockKind.HEADING and letters(blocks[end].text) == first:
            return blocks[:start] + blocks[end:]
    for end in range(start + 1, len(blocks)):
        if blocks[end].kind is BlockKind.DEFINITION or (
            len(blocks[end].text) > 60 and ends_sentence(blocks[end].text)
        ):
            return (
                blocks[:start]
                + blocks[end - (end > start + 1 and blocks[end - 1].kind is BlockKind.HEADING) :]
            )
    return blocks


def _without_empty_sections(blocks: list[Block]) -> list[Block]:
    kept: list[Block] = []
    for block in reversed(blocks):
        has_body = kept and (kept[-1].kind is not BlockKind.HEADING or kept[-1].level > block.level)
        if block.kind is not BlockKind.HEADING or has_body:
            kept.append(block)
    return kept[::-1]
