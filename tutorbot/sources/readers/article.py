"""A Wikipedia article's HTML: from the REST API, or a page saved in any skin."""

import re
from urllib.parse import quote, unquote

from selectolax.lexbor import LexborHTMLParser

from tutorbot.errors import AmbiguousTopic
from tutorbot.sources.cleaning.assembly import assemble, one_line
from tutorbot.sources.document import Document
from tutorbot.sources.draft import letters
from tutorbot.sources.readers import markup

SIGNS = '#mw-content-text, .mw-parser-output, .mw-headline, #disambigbox, a[rel="mw:WikiLink"]'
DISAMBIGUATION = 'meta[property="mw:PageProp/disambiguation"], #disambigbox, #disambig, #setindexbox'
FURNITURE = (
    "table, figure, .thumb, .gallery, .infobox, .sidebar, .navbox, .navbox-styles, .hatnote, .dablink, "
    ".rellink, [role=note], .shortdescription, .toc, #toc, .mw-editsection, .reference, .mw-ref, "
    ".references, .reflist, .refbegin, .mw-references-wrap, .citation, .noprint, .metadata, .side-box, "
    ".quotebox, .printfooter, .catlinks, .mw-empty-elt, .mw-jump-link, #coordinates, .geo-inline, .IPA, "
    ".ext-phonos, .rt-commentedText:has(.IPA), .haudio, .templatequotecite, .Inline-Template, .sortkey, "
    'a[title="Help:Pronunciation respelling key"], a[href$="Help:Pronunciation_respelling_key"], '
    'a[href*="Help:IPA"], .IPA-label, .mwe-math-fallback-image-inline, .mwe-math-fallback-image-display, '
    '[style*="display:none"]:not([class*=mwe-math]), [style*="display: none"]:not([class*=mwe-math])'
)
BACK_MATTER = {"seealso", "references", "externallinks", "furtherreading", "footnotes", "workscited"}
WIKIPEDIA = re.compile(r"https?://(?:[\w-]+\.)*wikipedia\.org/")
MOST_CHOICES = 20
LICENCE = "CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)"


def is_article(page: LexborHTMLParser) -> bool:
    return page.css_first(SIGNS) is not None


def read(page: LexborHTMLParser, name: str) -> Document:
    title = _title(page) or name
    attribution = _credit(page, title)
    is_disambiguation = page.css_first(DISAMBIGUATION) is not None
    content = page.css_first("#mw-content-text") or page.body
    markup.remove(page, FURNITURE)
    if is_disambiguation:
        raise ambiguous(f"“{one_line(title)}” can mean several things", _meanings(page))
    for formula in page.css(".sfrac"):  # a stacked fraction, whose slash is there for screen readers only
        for slash in formula.css(".sr-only"):
            slash.unwrap()
    for formula in page.css(".texhtml:has(br), .chemf:has(br)"):
        markup.remove(formula, "br")
    drafts = markup.drafts_of(content)
    end = next((i for i, d in enumerate(drafts) if d.level == 2 and letters(d.text) in BACK_MATTER), None)
    return assemble(title, drafts[:end], attribution)


def ambiguous(problem: str, titles: list[str]) -> AmbiguousTopic:
    choices = tuple(dict.fromkeys(filter(None, map(one_line, titles))))[:MOST_CHOICES]
    examples = ", ".join(f"“{title}”" for title in choices[:5])
    return AmbiguousTopic(f"{problem}; try {examples or 'a more exact title'}.", choices)


def path_of(title: str) -> str:
    return "/wiki/" + quote(title.replace(" ", "_"), safe="/:(),'")


def _title(page: LexborHTMLParser) -> str:
    node = page.css_first("#firstHeading") or page.css_first("title")
    if node is None:
        return ""
    markup.remove(node, ".mw-editsection")
    return re.sub(r"<[^<>]+>| - Wikipedia$", "", node.text().strip()).replace("_", " ")


def address(page: LexborHTMLParser) -> str:
    link = page.css_first('link[rel=canonical], link[rel="dc:isVersionOf"]')
    url = re.sub("^//", "https://", (link and link.attributes.get("href")) or "")
    return url if url.startswith(("http://", "https://")) else ""


def _credit(page: LexborHTMLParser, title: str) -> str:
    """Other wikis have the same markup, and licences of their own."""
    url = address(page)
    if url and not WIKIPEDIA.match(url):
        return f"From {url}"
    if url or page.css_first('[src*="wikimedia.org"], [href*="wikipedia.org"]'):
        return credit(title, url or "https://en.wikipedia.org" + path_of(title))
    return ""


def credit(title: str, url: str) -> str:
    return f"From the Wikipedia article “{title}” ({url}), licensed under {LICENCE}; the text was changed."


def _meanings(page: LexborHTMLParser) -> list[str]:
    """The first article that each entry links to."""
    titles = []
    for entry in (page.css_first("#mw-content-text") or page).css("li"):
        for link in entry.css("a[href]:not(.new):not(.mw-disambig):not(.extiw):not(.external)"):
            target = re.match(
                r"(?:\./|(?:https://[^/]+)?/wiki/)([^#?]+)(?:#|$)", link.attributes["href"] or ""
            )
            if target and not re.match(r"(Special|Help|File|Category|Wikipedia|Talk):", target[1]):
                titles.append(unquote(target[1]).replace("_", " "))
                break
    return titles
