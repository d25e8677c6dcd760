"""What is taken out of a line: citation marks, addresses, pronunciations, and sentences with holes."""

import html
import re

from tutorbot.sources.document import Block, BlockKind, Span
from tutorbot.sources.draft import BOLD, BRACKET, END_BOLD, END_LINK, HOLE, LINK, MARKS, Draft, printable

NUMBERS = r"[1-9]\d{0,2}(?:\s?[,–-]\s?\d{1,3}){0,12}"
REMARK = (
    r"(?:[Nn]ote|nb|n|N|fn|[a-z]+-alpha) ?\d{1,3}"
    r"|[a-z]{1,2}(?<!he|it|is|to|we|in|of|as|an|by|us|my|be|at|on)"
    r"|edit(?: ?\| ?edit source| source)?|update|sic|[a-z ]{1,30} needed|[a-z ]{1,30}\?"
    r"|failed verification|dead link|permanent dead link|dubious[^\[\]]{0,20}|vague|specify"
)
PAGE = r":[\u200a\u202f][^\u200a\u202f]{1,30}(?:[\u200a\u202f]|$)"  # after a mark, between hair spaces
CITATIONS = re.compile(rf"(?:\[(?:{NUMBERS}|{REMARK})\](?:{PAGE})?)+")
SURE_CITATION = re.compile(r"\[(?<=[.,;\"”) ]\[)[1-9]\d{0,2}\]|\[(?<=[.,]\[)[a-z]\]")
ADDRESS = re.compile(r"<?(?:https?|ftp)://[^\s<>\ufdd0-\ufdd3]*[^\s<>.,;:!?)\]\"”'\ufdd0-\ufdd3]>?")
# After these words a citation or an address is part of the grammar, and the sentence can't do without it.
LEADS_TO_NOUN = re.compile(
    r"(?:\b(?:in|by|of|from|to|at|on|with|see|visit|like|as|is|and|or):?|e\.g\.,?)"
    rf" [{MARKS}\"“]*$",
    re.I,
)
SOUNDS = re.compile(
    r"(?:\b(?:UK|US|IPA|English|[Pp]ronounced|(?:\w{1,20} )?pronunciation):? )?"
    r"(?:/(?=[^/()]{0,60}[ˈˌːəɪʊɛɒ])[^/()]{1,80}/|\[(?=[^\[\]]{0,60}[ˈˌːəɪʊɛɒ])[^\[\]]{1,80}\])"
    r"(?: ?\( ?listen ?\)| ?ⓘ)?"
)
HAS_SOUNDS = re.compile("[ˈˌːəɪʊɛɒ]")
ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,5});")
STRAY_TAG = re.compile(r"</?(?:p|a|b|i|u|em|strong|span|div|sup|sub|br)(?: [^<>]{0,200}=[^<>]{0,200})? ?/?>")
LEFTOVERS = (
    (re.compile(rf"\((?<!\w\()(?:[ ,;:{MARKS}]|listen|see|or)*\)"), ""),
    (re.compile(r"\((?: ?[,;])+ ?|\( "), "("),
    (re.compile(r"[,;](?: ?[,;]){0,5} ?\)"), ")"),
    (re.compile(r"; ?[,;]|, ;"), ";"),
)
SPACE_BEFORE_STOP = re.compile(rf" (?=[{MARKS}]*(?:[,;.](?:[ {MARKS}]|$)|\)))")
SENTENCE_BREAK = re.compile(
    rf"(?<!\b[A-Z])(?<!e\.g|i\.e)(?<!\bvs|\bal|\bDr|\bMr|\bSt)"
    rf"[.!?][\"”’){MARKS}]* (?=[{MARKS}\"“(]*[A-Z{HOLE}])"
)
MARK = re.compile(f"([{MARKS}])")


def cites_by_number(drafts: list[Draft]) -> bool:
    """Only in such a text is the bracket of `word[2]`, or `[1, 2]`, a citation and not code."""
    return any("[" in draft.text and SURE_CITATION.search(draft.text) for draft in drafts)


def clean(draft: Draft, *, cited: bool) -> Block:
    text = draft.text
    if "&" in text:
        text = ENTITY.sub(lambda found: printable(html.unescape(found[0])), text)
    if "<" in text:
        text = STRAY_TAG.sub(lambda found: " " if "br" in found[0] else "", text)
    if HAS_SOUNDS.search(text):
        text = SOUNDS.sub(_pronunciation, text)
    if "[" in text:
        text = CITATIONS.sub(lambda found: _citation(found, cited), text)
    if "://" in text:
        text = ADDRESS.sub(_pointer, text)
    text = " ".join(text.split())
    if "(" in text:
        for pattern, replacement in LEFTOVERS:
            text = pattern.sub(replacement, text)
    if HOLE in text:
        text = text.replace(HOLE, "…") if draft.kind is BlockKind.HEADING else _whole_sentences(text)
    return _block(SPACE_BEFORE_STOP.sub("", text).replace(BRACKET, "["), draft)


def _citation(found: re.Match[str], cited: bool) -> str:
    before, after = (
        found.string[max(found.start() - 12, 0) : found.start()],
        found.string[found.end() : found.end() + 1],
    )
    inside = found[0][1 : found[0].index("]")]
    if inside[0].isalpha() and len(inside) > 2:
        return ""
    if re.search(r"(?<![\w'’])[a-z]$|_\w*$|\]$", before) or (re.search(r"[A-Za-z]$", before) and not cited):
        return found[0]  # an index: a[1]
    if inside.isalpha():
        return found[0] if after.isalpha() or before[-1:] in " " else ""  # "[t]he court", in a quotation
    return _pointer(found) if cited or inside.isdigit() else found[0]


def _pronunciation(found: re.Match[str]) -> str:
    """Only an aside goes; in a sentence about sounds they are the subject."""
    before = found.string[max(found.start() - 200, 0) : found.start()]
    return "" if before.count("(") > before.count(")") or before.rstrip().endswith(END_BOLD) else found[0]


def _pointer(found: re.Match[str]) -> str:
    return HOLE if LEADS_TO_NOUN.search(found.string[max(found.start() - 12, 0) : found.start()]) else ""


def _whole_sentences(text: str) -> str:
    text = re.sub(rf" ?\((?=[^()]*{HOLE})[^()]*\)", lambda found: "".join(MARK.findall(found[0])), text)
    ends = [found.end() for found in SENTENCE_BREAK.finditer(text)]
    sentences = [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
    return "".join("".join(MARK.findall(s)) if HOLE in s else s for s in sentences)


def _block(marked: str, draft: Draft) -> Block:
    """Turn the marks into offsets. A span starts and ends on a character that shows."""
    pieces: list[str] = []
    length = 0
    space_due = False
    starts: dict[str, int | None] = {}
    spans: dict[str, list[Span]] = {BOLD: [], LINK: []}
    for piece in MARK.split(marked):
        if piece in spans:
            starts.setdefault(piece, None)
        elif piece in (END_BOLD, END_LINK):
            mark = BOLD if piece == END_BOLD else LINK
            if (start := starts.pop(mark, None)) is not None:
                if mark == BOLD and spans[mark] and spans[mark][-1][1] == start:
                    start = spans[mark].pop()[0]
                spans[mark].append((start, length))
        elif words := " ".join(piece.split()):
            gap = " " if length and (space_due or piece[0] == " ") else ""
            starts = {mark: length + len(gap) if at is None else at for mark, at in starts.items()}
            pieces += [gap, words]
            length += len(gap) + len(words)
            space_due = piece[-1] == " "
        elif piece:
            space_due = True
    return Block("".join(pieces), draft.kind, draft.level, tuple(spans[BOLD]), tuple(spans[LINK]), draft.page)
