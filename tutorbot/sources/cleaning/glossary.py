"""Glossary notes: runs of "Term: definition" lines."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby

from tutorbot.sources.document import Block, BlockKind, Span
from tutorbot.sources.draft import MARKS, ends_sentence

SHORTEST_RUN = 3
LONGEST_TERM, LONGEST_DEFINITION = 5, 50  # words
ENTRY = re.compile(
    rf"(?P<term>[{MARKS}]*[^\W\d_][^:;,!?\t\"“”=]{{1,60}}?)"
    rf"(?:\s?(?::-|::?)[{MARKS}]*\s|::(?=\S+ )|\s(?:[-–—=→]|--|->)\s|\t)\s*(?=\S)"
)
# These label a remark or start a clause; they name nothing that is being defined.
NO_TERM = re.compile(
    r"(notes?|n\.?b\.?|tips?|hints?|warning|caution|important|remember|examples?|e\.g\.|ex|see( also)?"
    r"|sources?|summary|definition|answer|question|solution|todo|date|author|title|name|tags|topic|subject"
    r"|pros|cons|image|photo|credits?|keywords"
    r"|(fig\.?|figure|table|step|part|chapter|section|exercise|example|question|week|day|case|q|a) ?[\d.]+)$"
    r"|(for|in|if|when|as|it|this|these|there|here|we|you|they|he|she|i|to|and|but|or|so|how|why|what) "
    r"|.* (is|are|was|were|has|have|can|will|that|said|says|wrote|includes?|follows)\b|.*[a-z]{3}\. ",
    re.I,
)
GLOSSARY = re.compile(
    r"(?:[\d.]+ )?(?:\w+ )?(?:glossary|vocabulary|definitions|terms|terminology)(?: of .*)?:?", re.I
)


def split_entry(text: str) -> tuple[str, str] | None:
    """The term and its definition, if the line has that shape."""
    found = ENTRY.match(text)
    if found is None:
        return None
    term = found["term"].strip()
    if (
        len(term.split()) > LONGEST_TERM
        or term.count("(") != term.count(")")
        or NO_TERM.match(term.strip(MARKS))
    ):
        return None
    return term, text[found.end() :]


def unstacked(blocks: list[Block], title: str) -> list[Block]:
    """Under a heading such as "Glossary", a term on a line of its own joins the definition below it."""
    joined: list[Block] = []
    in_glossary = GLOSSARY.fullmatch(title) is not None
    numbered = enumerate(blocks)
    for index, block in numbered:
        if in_glossary and _is_stacked(blocks[index : index + 3]):
            term, (_, definition) = block.text.rstrip(":"), next(numbered)
            block = Block(
                f"{term}: {definition.text}", BlockKind.ITEM, bold=((0, len(term)),), page=block.page
            )
        elif block.kind is BlockKind.HEADING or split_entry(block.text):
            in_glossary = GLOSSARY.fullmatch(block.text) is not None
        joined.append(block)
    return joined


def _is_stacked(blocks: list[Block]) -> bool:
    """A term, one paragraph, and then the next term or nothing."""
    is_label = [len(block.text.split()) <= LONGEST_TERM and not ends_sentence(block.text) for block in blocks]
    if (
        len(blocks) < 2
        or blocks[1].kind is BlockKind.HEADING
        or split_entry(blocks[0].text)
        or split_entry(blocks[1].text)
    ):
        return False
    is_last = all(is_label[2:]) or blocks[2].kind is BlockKind.HEADING
    return is_label[0] and is_last and "?" not in blocks[1].text and len(blocks[1].text) > len(blocks[0].text)


def mark_definitions(blocks: list[Block]) -> tuple[list[Block], list[str]]:
    """The blocks with their glossary lines marked, and a note on each set of terms that was left out."""
    entries = _entries(blocks)
    terms: dict[str, dict[str, str]] = defaultdict(dict)
    for term, definition in entries.values():
        terms[_key(definition)].setdefault(term.casefold(), term)
    kept = [
        _definition(block, *entries[index]) if index in entries else block
        for index, block in enumerate(blocks)
        if index not in entries or len(terms[_key(entries[index][1])]) == 1
    ]
    clashes = [list(same.values()) for same in terms.values() if len(same) > 1]
    return kept, [
        f"{', '.join(others)} and {last} have the same definition, so they were left out."
        for *others, last in clashes
    ]


def _entries(blocks: list[Block]) -> dict[int, tuple[str, str]]:
    """One line of this shape is prose with a colon. A glossary has several together, or is full of them."""
    body = {i: _entry(block) for i, block in enumerate(blocks) if block.kind is not BlockKind.HEADING}
    uses = Counter(entry[0] for entry in body.values() if entry)
    # A name that keeps coming back is a speaker in a transcript, or a field of a form.
    shaped = {index: entry for index, entry in body.items() if entry and uses[entry[0]] <= 2}
    if len(shaped) >= max(SHORTEST_RUN, len(body) / 3):
        return shaped
    runs = [list(run) for is_entry, run in groupby(range(len(blocks)), shaped.__contains__) if is_entry]
    return {index: shaped[index] for run in runs if _is_glossary(run, blocks) for index in run}


def _is_glossary(run: list[int], blocks: list[Block]) -> bool:
    """Amid prose, a few plain lines with colons are more often examples than definitions."""
    if GLOSSARY.fullmatch(blocks[run[0] - 1].text) or len(run) >= 2 * SHORTEST_RUN:
        return True
    return len(run) >= SHORTEST_RUN and all(blocks[i].bold and blocks[i].bold[0][0] == 0 for i in run)


def _entry(block: Block) -> tuple[str, str] | None:
    entry = split_entry(block.text)
    if entry and 2 <= len(entry[1].split()) <= LONGEST_DEFINITION and not entry[1].endswith((":", "?")):
        return entry if re.search(r"[a-z]{3}", entry[1], re.I) else None
    return None


def _key(definition: str) -> str:
    words = re.findall(r"[^\s.,;]+", definition.casefold())
    return " ".join(word.removesuffix("s") for word in words if word not in ("a", "an", "the"))


def _definition(block: Block, term: str, definition: str) -> Block:
    text = f"{term}: {definition}"
    start, shift = len(block.text) - len(definition), len(text) - len(block.text)

    def moved(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple((left + shift, right + shift) for left, right in spans if left >= start)

    bold = ((0, len(term)), *moved(block.bold))
    return replace(block, text=text, kind=BlockKind.DEFINITION, bold=bold, links=moved(block.links))
