"""A web page: its article, without menus, banners or comments.

Trafilatura decides what belongs to the article. The text itself comes from our own walk of the page, which
keeps bold, links, formulas and the ends of blocks the same way as for every other format.
"""

import re

from selectolax.lexbor import LexborHTMLParser

from tutorbot.sources.cleaning.assembly import assemble
from tutorbot.sources.document import BlockKind, Document
from tutorbot.sources.draft import END_LINK, LINK, Draft, ends_sentence, printable, unmarked
from tutorbot.sources.readers import article, markup

PHRASE = 3  # words
PLEA = re.compile(
    r"(?:read (?:more|next)|related|see also|advertisement|subscribe|sign up|share this|follow us|click here"
    r"|\(reporting by|(?:photo|image)(?: credit)?:|copyright|©|like this article|we use cookies)(?!\w)",
    re.I,
)


def read(html: str) -> Document:
    page = markup.parse(html)
    if article.is_article(page):
        return article.read(page, "")
    title, address = _title(page), article.address(page)
    html = page.html or ""  # now a whole document, whatever tags the file left out
    markup.remove(page, "figure:has(img), footer, [role=contentinfo], [role=dialog]")
    drafts = markup.drafts_of(page.body)
    return assemble(title, _in_article(drafts, html), address and f"From {address}")


def _title(page: LexborHTMLParser) -> str:
    """The page's title, without the name of its site."""
    meta, node = page.css_first('meta[property="og:title"]'), page.css_first("title")
    title = " ".join(((meta and meta.attributes.get("content")) or (node.text() if node else "")).split())
    headings = [" ".join(heading.text().split()) for heading in page.css("h1")[:5]]
    repeated = [heading for heading in headings if heading in title and 3 * len(heading) > len(title)]
    return max(repeated, key=len, default="") or title.split(" | ")[0] or "".join(headings[:1])


def _in_article(drafts: list[Draft], html: str) -> list[Draft]:
    import trafilatura

    extracted = _words(printable(trafilatura.extract(html, include_comments=False) or ""))
    known = {phrase for size in range(1, PHRASE + 1) for phrase in _phrases(extracted, size)}
    kept: list[Draft] = []
    headings: list[Draft] = []  # those that wait for text of the article to follow them
    seen = set()
    for draft in drafts:
        if draft.kind is BlockKind.HEADING:
            headings = [*(heading for heading in headings if heading.level < draft.level), draft]
            continue
        words = _words(draft.text)
        phrases = _phrases(words, min(len(words), PHRASE))
        belongs = words and sum(phrase in known for phrase in phrases) >= 0.6 * len(phrases)
        if belongs and draft.text not in seen and not _is_furniture(draft, len(words)):
            kept += [*headings, draft]
            headings = []
            seen.add(draft.text)
    return kept


def _is_furniture(draft: Draft, words: int) -> bool:
    is_link = draft.text.startswith(LINK) and draft.text.find(END_LINK) == len(draft.text) - 1
    is_label = is_link or (words <= PHRASE and not ends_sentence(draft.text))
    return is_label or (words < 30 and PLEA.match(unmarked(draft.text).strip()) is not None)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", unmarked(text).lower())


def _phrases(words: list[str], size: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(size)), strict=False))
