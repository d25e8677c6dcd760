"""Project Gutenberg's wrapping: its licence, its credits and its typewriter conventions."""

import re

START = re.compile(
    r"\*\*\* ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*\*\*|\*END\*? ?THE SMALL PRINT.*"
)
END = re.compile(
    r"\n(?:\*\*\* ?END OF (?:THE|THIS) PROJECT GUTENBERG|End of (?:the |this |The )?Project Gutenberg)"
)
TITLE = re.compile(r"^Title: *(.+)", re.M)
CREDITS = re.compile(
    r"\n *\[?(?:Produced by|E-?text prepared by|This e-?(?:text|book) was|Transcriber['’]s [Nn]ote)"
    r".*(?:\n.+)*"
)
ASIDE = re.compile(r"\[(?:Illustration|Footnote|Sidenote|Pg )(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,5000}\]")
ITALICS = re.compile(r"_(?<!\w_)([^_]{1,400})_")


def unpack(text: str) -> tuple[str, str]:
    """The book and its title; any other text as it is, with no title."""
    start = START.search(text, 0, 30_000)
    if start is None:
        return text, ""
    title = TITLE.search(text, 0, start.start())
    end = END.search(text, start.end())
    book = text[start.end() : end.start() if end else None]
    book = ITALICS.sub(r"\1", ASIDE.sub("", CREDITS.sub("", book[:5000]) + book[5000:]))
    return book.replace("--", "—"), title[1] if title else ""
