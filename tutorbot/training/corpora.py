"""Reads the public data that the shipped models learn from."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tutorbot.decoding import decode
from tutorbot.errors import TutorError
from tutorbot.questions.words import term_key
from tutorbot.sources.document import Block, Document, Span

Row = TypeVar("Row")


class RatedGap(NamedTuple):
    sentence: str
    span: Span
    good: bool


@dataclass(frozen=True, eq=False)
class Text:
    """A plain document, and the answers that people wanted from each of its blocks."""

    group: str  # its book, or its own title if it is an article
    document: Document
    wanted: tuple[frozenset[str], ...]
    key_terms: frozenset[str] = frozenset()
    is_article: bool = False


def read_gaps(folder: Path) -> list[RatedGap]:
    return _read(
        folder / "gaps.jsonl",
        lambda row: RatedGap(row["sentence"], (row["start"], row["end"]), row["label"] == "Good"),
    )


def read_texts(folder: Path) -> list[Text]:
    return _read(folder / "sections.jsonl", _section) + _articles(folder / "squad.jsonl")


def _section(row: Any) -> Text:
    document, terms = _document(row["paragraphs"]), _keys(row["key_terms"])
    return Text(row["book"], document, (terms | _keys(row["index_terms"]),) * len(document.blocks), terms)


def _articles(path: Path) -> list[Text]:
    articles = defaultdict(list)
    for title, paragraph, keys in _read(
        path, lambda row: (row["title"], row["context"], _keys(row["answers"]))
    ):
        articles[title].append((paragraph, keys))
    return [
        Text(title, _document([text for text, _ in parts]), tuple(keys for _, keys in parts), is_article=True)
        for title, parts in articles.items()
    ]


def _document(paragraphs: list[str]) -> Document:
    return Document("", tuple(Block(" ".join(paragraph.split())) for paragraph in paragraphs))


def _keys(terms: list[str]) -> frozenset[str]:
    return frozenset(map(term_key, terms)) - {""}


def _read(path: Path, convert: Callable[[Any], Row]) -> list[Row]:
    try:
        lines = (decode(path.read_bytes()) or "").split("\n")
    except OSError as error:
        raise TutorError(f"{path} can't be read: {error.strerror}.") from None
    rows = []
    for number, line in enumerate(lines, 1):
        try:
            rows += [convert(json.loads(line))] if line.strip() else []
        except (ValueError, KeyError, TypeError):
            raise TutorError(f"Line {number} of {path} is not a row of the expected form.") from None
    if not rows:
        raise TutorError(f"{path} has no rows.")
    return rows
