"""The steps from a reader's drafts to a Document."""

from tutorbot.errors import SourceError
from tutorbot.sources.cleaning.apparatus import without_apparatus
from tutorbot.sources.cleaning.debris import cites_by_number, clean
from tutorbot.sources.cleaning.glossary import mark_definitions, unstacked
from tutorbot.sources.cleaning.language import is_english
from tutorbot.sources.document import Block, BlockKind, Document
from tutorbot.sources.draft import CHAPTER_NUMBER, HOLE, Draft, letters, printable, unmarked
from tutorbot.sources.limits import check_words

LONGEST_TITLE = 120


def assemble(title: str, drafts: list[Draft], credit: str = "", notes: tuple[str, ...] = ()) -> Document:
    """A source without a title gets its opening words as one."""
    check_words(sum(draft.text.count(" ") + 1 for draft in drafts))
    cited = cites_by_number(drafts)
    blocks = [clean(draft, cited=cited) for draft in _numbered(drafts)]
    blocks = [block for block in blocks if any(map(str.isalpha, block.text))]
    if blocks and not is_english(blocks):
        raise SourceError(
            "The text doesn't seem to be in English, the only language that tutorbot teaches from."
        )
    title = as_title(title)
    if blocks and blocks[0].kind is BlockKind.HEADING and letters(blocks[0].text) == letters(title):
        del blocks[0]
    blocks, left_out = mark_definitions(without_apparatus(unstacked(blocks, title)))
    if not blocks:
        raise SourceError(" ".join(left_out[:1]) or "There is no text to learn from in this source.")
    label = title or opening_words(blocks[0])
    return Document(label, tuple(blocks), one_line(credit), (*notes, *left_out), is_titled=bool(title))


def as_title(text: str) -> str:
    return one_line(unmarked(text))[:LONGEST_TITLE].strip()


def _numbered(drafts: list[Draft]) -> list[Draft]:
    """A chapter's number, on a line of its own, joins the heading below it."""
    joined: list[Draft] = []
    for draft in drafts:
        above = joined[-1] if joined else Draft("")
        if above.kind is draft.kind is BlockKind.HEADING and CHAPTER_NUMBER.fullmatch(unmarked(above.text)):
            joined[-1] = above._replace(
                text=f"{above.text} {draft.text}", level=min(above.level, draft.level)
            )
        else:
            joined.append(draft)
    return joined


def one_line(text: str) -> str:
    """Outside text, fit for a title or a message."""
    return " ".join(printable(text).replace(HOLE, "").split())


def opening_words(block: Block) -> str:
    words = block.text[:60].split(" ")
    shown = " ".join(words[: min(7, max(len(words) - (len(block.text) > 60), 1))])
    return shown if shown == block.text else shown.rstrip(".,;:") + "…"
