"""Markdown, with what Obsidian, GitHub and Jekyll add to it."""

import html
import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from tutorbot.sources.cleaning.assembly import assemble
from tutorbot.sources.document import Document
from tutorbot.sources.draft import HOLE, printable
from tutorbot.sources.readers import markup

FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+) *\n(?=[\w\"'#-][^\n]*[:=]|\1)((?:.*\n){0,200}?)(?:\1|\.\.\.) *(?:\n|$)"
)
TITLE = re.compile(r"^title *[:=] *[\"']?(.*?)[\"']?$", re.M | re.I)
FENCE = r"(?P<code>^[ \t>]*(?P<fence>```|~~~)(?s:.*?)(?:(?P=fence)|\Z)|`[^`\n]+`)"
# What is no part of the text, outside code. All of it may span lines or start one.
FURNITURE = re.compile(
    FENCE + r"|%%(?s:.{0,5000}?)%%"  # an Obsidian comment
    r"|\{%[^{}]{0,2000}(?:\{[^{}]*\}[^{}]{0,500}){0,20}%\}|\{\{[^{}\n]*\}\}"  # Liquid
    r"|\{[:#][^{}\n]*\}|\{\.[a-z][^{}\n]*\}"  # attributes
    r"|(?<=>) ?\[![\w-]+\][+-]?.*"  # a callout's title
    r"|^(?::::|!!!).*|^[\w-]+:: \S*$|\[\^[^\[\]\s]+\](?!:)| \^[\w-]{4,}$"
    r"|(?<=[-*+] )\[[ xX/-]\] |^(?:[Tt]ags: *)?(?:#[A-Za-z][\w/-]* *)+$|(?: #[A-Za-z][\w/-]*){1,20}$"
    r"|^\[\^[^\[\]\s]+\]:.*(?:\n+(?: {4}|\t).*)*",  # a footnote
    re.M,
)
# In "$5 or $10" a digit follows the second sign, or a space comes before it, so prices stay.
MATH = re.compile(
    FENCE + r"|\\\$|\$\$(?P<double>(?:[^$]|\$(?!\$)){1,3000}?)\$\$"
    r"|\$(?P<single>(?![\s$])[^$\n]{1,500}(?<![\s\\]))\$(?!\d)"
    r"|\\\((?P<round>.{1,500}?)\\\)",
    re.M,
)
INLINE = re.compile(
    r"(?P<embed>!)?\[\[(?P<link>[^\[\]\n]{1,300})\]\]|==(?P<highlight>(?!\s)[^=\n]{1,1000})=="
)
CROSS_REFERENCE = re.compile(r"\[\\?\[link\\?\]\]\(#[^()]*\)")  # OpenStax's, to a figure or table
# Markdown that follows such a tag directly would be passed over as raw HTML.
WRAPPER = re.compile(r"^(</?(?:div|section|details|summary|aside|center)\b.*>) *$", re.M)


def read(text: str) -> Document:
    text, title = printable(text), ""
    if front := FRONT_MATTER.match(text):
        named = TITLE.search(front[2])
        text, title = text[front.end() :], named[1] if named else ""
    text = MATH.sub(_formula, FURNITURE.sub(lambda found: found["code"] or "", text))
    text = WRAPPER.sub(r"\1\n", CROSS_REFERENCE.sub(HOLE, text))
    drafts = markup.drafts_of(markup.parse(_parser().render(text)).body)
    return assemble(title or markup.sole_heading(drafts), drafts)


def _formula(found: re.Match[str]) -> str:
    tex = found["double"] or found["single"] or found["round"]
    if tex is None:
        return found[0]
    before, after = (
        found.string[found.start() - 1 : found.start()],
        found.string[found.end() : found.end() + 1],
    )
    display = (
        ' display="block"' if found["double"] and (before in "\n" or "\n" in tex) and after in "\n" else ""
    )
    source = html.escape(" ".join(tex.split())).replace("|", "&#124;")  # a bar would end a table's cell
    return f'<math{display} alttext="{source}"></math>'


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "obsidian", _obsidian)
    return parser.use(deflist_plugin).use(footnote_plugin)


def _obsidian(state: StateInline, silent: bool) -> bool:
    """Wikilinks, embeds and highlights."""
    found = INLINE.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    state.pos = found.end()
    if silent or found["embed"]:
        return True
    if found["highlight"]:
        shown = f"<mark>{state.md.renderInline(found['highlight'])}</mark>"
    else:
        target, _, alias = found["link"].partition("|")
        page, _, heading = target.partition("#")
        label = html.escape(alias or page.rpartition("/")[2] or heading)
        shown = f'<a href="">{label}</a>'
    state.push("html_inline", "", 0).content = shown
    return True
