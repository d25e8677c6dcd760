"""An HTML tree becomes drafts. Web pages, Markdown, Word files and e-books all pass through here."""

import re
from collections.abc import Iterator
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tutorbot.errors import SourceError
from tutorbot.sources.cleaning.formulas import LOWERED, RAISED, from_tex, shifted
from tutorbot.sources.cleaning.wrapping import Wrapping
from tutorbot.sources.document import BlockKind
from tutorbot.sources.draft import (
    BOLD,
    BRACKET,
    BULLET,
    END_BOLD,
    END_LINK,
    HOLE,
    LINK,
    Draft,
    ends_sentence,
    printable,
    unmarked,
)
from tutorbot.sources.limits import check_length

NEVER_TEXT = (
    "script, style, noscript, template, nav, figcaption, caption, svg, button, select, textarea, iframe, "
    "object, video, audio, canvas, rt, del, s, [hidden], [role=navigation], [role=doc-noteref], "
    "[role=doc-footnote], [role=doc-endnotes], [role=doc-pagebreak], .footnotes, .footnote, .footnote-ref, "
    ".sidenote, .marginnote, .headerlink, .katex-html, .sr-only, .visually-hidden, .pagenum, .caption"
)
BLOCKS = {
    "address", "article", "aside", "blockquote", "body", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figure", "footer", "form", "header", "hgroup", "hr", "li", "main", "ol", "p", "pre",
    "section", "summary", "table", "td", "th", "tr", "ul", "h1", "h2", "h3", "h4", "h5", "h6",
}  # fmt: skip
SPANS = {
    "b": (BOLD, END_BOLD),
    "strong": (BOLD, END_BOLD),
    "mark": (BOLD, END_BOLD),
    "dfn": (BOLD, END_BOLD),
    "a": (LINK, END_LINK),
}
TEX_IN_TEXT = re.compile(r"\\\((.{1,500}?)\\\)|\\\[.{1,1000}?\\\]|\$\$.{1,1000}?\$\$")
CONTAINER = re.compile(r"<(/?)(?:div|span|section|article|blockquote|[dou]l|font|b|i)[ >]", re.I)
DEEPEST_NESTING = 10_000
SPACES = re.compile(r"[ \t\n]+")


def parse(html: str) -> LexborHTMLParser:
    """HTML's parsing rules take time that grows with the square of the depth, so that is measured first."""
    steps = (-1 if found[1] else 1 for found in CONTAINER.finditer(html))
    if max(accumulate(steps), default=0) > DEEPEST_NESTING:
        raise SourceError(
            f"The page nests its elements over {DEEPEST_NESTING:,} deep; paste its text instead."
        )
    return LexborHTMLParser(html)


def remove(root: LexborNode | LexborHTMLParser, selector: str) -> None:
    for node in root.css(selector):
        if node.tag not in ("html", "body"):
            node.decompose(recursive=False)


def drafts_of(root: LexborNode | None) -> list[Draft]:
    if root is None:
        return []
    remove(root, NEVER_TEXT)
    check_length(root.text(separator=" "))
    blocks = list(_Walk().blocks(root))
    runs = [[line.strip() for line in block.text.split("\n") if unmarked(line).strip()] for block in blocks]
    wrapping = Wrapping(runs)
    drafts = []
    for block, lines in zip(blocks, runs, strict=True):
        if block.kind is BlockKind.HEADING:
            drafts.append(block._replace(text=" ".join(lines)))
        else:
            drafts += [
                _retyped(block._replace(text=text)) for text in wrapping.paragraphs(lines, flowing=True)
            ]
    return drafts


def sole_heading(drafts: list[Draft]) -> str:
    """The opening heading, if no other is of its rank: then it is the title."""
    levels = [draft.level for draft in drafts[1:] if draft.kind is BlockKind.HEADING]
    is_sole = drafts and drafts[0].kind is BlockKind.HEADING and drafts[0].level < min(levels, default=7)
    return drafts[0].text if is_sole else ""


def _retyped(draft: Draft) -> Draft:
    """People type their own bullets, and make a heading by setting a line in bold."""
    text = draft.text
    if draft.kind is not BlockKind.PARAGRAPH:
        return draft
    if bullet := BULLET.match(text):
        return Draft(text[bullet.end() :], BlockKind.ITEM)
    all_bold = text.startswith(BOLD) and not re.sub(f"{BOLD}[^{END_BOLD}]*{END_BOLD}", "", text[:120]).strip(
        " :"
    )
    if all_bold and len(text) < 100 and not ends_sentence(text):
        return Draft(unmarked(text).rstrip(" :"), BlockKind.HEADING, 6)
    return draft


class _Walk:
    """Goes through the tree with a stack of its own, since pages nest deeper than Python recurses."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._open: list[Draft] = [Draft("")]  # the kind of each block that the walk is inside

    def blocks(self, root: LexborNode) -> Iterator[Draft]:
        # A string is text to add, a Draft opens a block, and None closes one.
        todo: list[LexborNode | Draft | str | None] = [None, root, Draft("")]
        while todo:
            step = todo.pop()
            if isinstance(step, str):
                self._pieces.append(step)
            elif isinstance(step, LexborNode):
                todo += reversed(self._steps(step))
            else:
                text = "".join(self._pieces)
                self._pieces.clear()
                if unmarked(text).strip():
                    yield self._open[-1]._replace(text=_with_formulas(text))
                if step is None:
                    self._open.pop()
                else:
                    self._open.append(step)

    def _steps(self, node: LexborNode) -> list[LexborNode | Draft | str | None]:
        tag = node.tag or ""
        if node.is_text_node:
            return [_text(node)]
        if (shown := _leaf(node, tag)) is not None:
            return [shown]
        children = list(node.iter(include_text=True))
        if tag in SPANS and (tag != "a" or "href" in node.attributes):
            return [SPANS[tag][0], *children, SPANS[tag][1]]
        if tag not in BLOCKS:
            return [*children]
        if tag == "tr":
            return _row(list(node.iter()))
        if tag == "dl":
            return _definitions(list(node.iter()))
        if tag == "hgroup" and (first := node.css_first("h1, h2, h3, h4, h5, h6")):
            title = ": ".join(_text(child).strip() for child in node.iter())
            return [Draft("", BlockKind.HEADING, int(str(first.tag)[1])), title, None]
        if tag[1:].isdigit():
            return [Draft("", BlockKind.HEADING, int(tag[1])), *children, None]
        kind = Draft("", BlockKind.ITEM) if tag == "li" else self._open[-1]
        return [kind, *([] if tag == "pre" else children), None]


def _text(node: LexborNode) -> str:
    return SPACES.sub(" ", printable(node.text()))


def _leaf(node: LexborNode, tag: str) -> str | None:
    """The text of an element that is not walked into."""
    match tag:
        case "br":
            return "\n"
        case "code" | "kbd" | "samp" | "tt":
            return _text(node).replace("[", BRACKET)
        case "sup" | "sub":
            text = _text(node).strip()
            if (
                text.startswith("[")
                or node.css_first("a")
                or (node.parent and node.parent.tag == "a" and text.isdigit())
            ):
                return ""  # a footnote's mark
            if text in ("st", "nd", "rd", "th"):
                return text
            plain = f"^{text}" if tag == "sup" and text.isalnum() else text
            return shifted(text, RAISED if tag == "sup" else LOWERED) or plain
        case "math":
            if node.attributes.get("display") == "block":
                return f" {HOLE}\n"
            source = node.css_first('annotation[encoding="application/x-tex"]')
            tex = node.attributes.get("alttext") or (source.text() if source else "")
            simple = not node.css_first("mfrac, msup, msub, msubsup, msqrt, mroot, mtable, mover, munder")
            return from_tex(printable(tex)) if tex else _text(node) if simple else HOLE
        case "img":
            classes = node.attributes.get("class") or ""
            return (
                from_tex(printable(node.attributes.get("alt") or HOLE))
                if re.search(r"\b(?:la)?tex\b|math", classes)
                else ""
            )
    return None


def _with_formulas(text: str) -> str:
    return TEX_IN_TEXT.sub(lambda found: from_tex(found[1]) if found[1] else HOLE, text)


def _row(cells: list[LexborNode]) -> list[LexborNode | Draft | str | None]:
    """A row of two cells may define a term. Of any other, only the cells that hold prose are text."""
    if any(cell.css_first("table") for cell in cells):
        return [*cells]
    texts = [_text(cell).strip() for cell in cells]
    if len(cells) == 2 and 0 < len(texts[0].split()) <= 5 and 2 <= len(texts[1].split()) <= 50:
        return (
            []
            if cells[1].tag == "th"
            else [Draft("", BlockKind.ITEM), f"{texts[0].rstrip(':')}: {texts[1]}", None]
        )
    return [
        cell
        for cell, text in zip(cells, texts, strict=True)
        if len(text) > 200 or (len(text) > 50 and ends_sentence(text))
    ]


def _definitions(children: list[LexborNode]) -> list[LexborNode | Draft | str | None]:
    """A term shares a line with the first paragraph of its description."""
    steps: list[LexborNode | Draft | str | None] = []
    term = ""
    for child in children:
        if child.tag == "dt":
            term = _text(child).strip().rstrip(":")
        elif term and child.tag == "dd":
            if first := next((node for node in child.iter() if node.tag == "p"), None):
                first.unwrap()
            steps += [
                Draft("", BlockKind.ITEM),
                f"{BOLD}{term}{END_BOLD}: ",
                *child.iter(include_text=True),
                None,
            ]
            term = ""
        else:
            steps.append(child)
    return steps
