"""The one cleaned form of every source. Offsets count characters, and a span's end is exclusive."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

Span = tuple[int, int]


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"  # of a list; often no whole sentence
    DEFINITION = "definition"  # a glossary line, "Term: definition"; its first bold span is the term


@dataclass(frozen=True)
class Block:
    """One line of text, with single spaces and no control characters."""

    text: str
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int = 0  # of a heading, from 1
    bold: tuple[Span, ...] = ()
    links: tuple[Span, ...] = ()
    page: int = 0  # from 1, where the source has pages


@dataclass(frozen=True)
class Document:
    title: str
    blocks: tuple[Block, ...]
    credit: str = ""  # the source and its licence, to travel with anything made from the text
    notes: tuple[str, ...] = ()  # what the learner should be told about the reading
    is_titled: bool = True  # else the title is a file's name or the opening words, and must sway nothing

    @cached_property
    def text(self) -> str:
        return "\n\n".join(block.text for block in self.blocks)

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(repr((self.title, self.blocks, self.credit)).encode()).hexdigest()[:32]
