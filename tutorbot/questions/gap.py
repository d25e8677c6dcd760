"""A gap within a parsed sentence. Training, scoring and generation all trim theirs here."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from tutorbot.questions.abbreviations import BRACKETED, abbreviates
from tutorbot.questions.parsing import Entity, Parse, Token
from tutorbot.questions.question import Kind
from tutorbot.questions.words import ARTICLES, STOP_WORDS, WORD, stem
from tutorbot.sources.document import Span

YEAR = re.compile(r"\b(?:1\d{3}|20\d\d)s?\b|\b\d{1,4} ?(?:BCE?|AD|CE)\b")
PLACES = frozenset({"GPE", "LOC", "FAC"})
AMOUNTS = frozenset({"CARDINAL", "QUANTITY", "PERCENT", "MONEY", "ORDINAL", "TIME"})


@dataclass(frozen=True, eq=False)
class Gap:
    parse: Parse
    first: int
    stop: int

    @classmethod
    def trimmed(cls, parse: Parse, first: int, stop: int) -> Self:
        """These tokens less a leading article, the punctuation around them and a closing abbreviation."""
        tokens = parse.tokens
        while stop - first > 1 and (tokens[first].lower in ARTICLES or not _belongs(tokens[first])):
            first += 1
        if stop - first > 3 and cls(parse, first, stop - 3).abbreviation:
            stop -= 3
        while stop - first > 1 and (tokens[stop - 1].tag == "POS" or not _belongs(tokens[stop - 1])):
            stop -= 1
        return cls(parse, first, stop)

    @classmethod
    def covering(cls, parse: Parse, span: Span) -> Self:
        touched = [token.i for token in parse.tokens if token.start < span[1] and token.end > span[0]]
        return cls.trimmed(parse, touched[0], touched[-1] + 1)

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        return self.parse.tokens[self.first : self.stop]

    @cached_property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if token.is_word] or list(self.tokens)

    @cached_property
    def text(self) -> str:
        return self.parse.text[self.tokens[0].start : self.tokens[-1].end]

    @cached_property
    def content(self) -> list[str]:
        """The stems of the words that carry meaning."""
        return [stem(word) for word in WORD.findall(self.text) if word.lower() not in STOP_WORDS]

    @cached_property
    def head(self) -> Token:
        tops = [t for t in self.words if t.head == t.i or not self.first <= t.head < self.stop]
        return (tops or self.words)[-1]

    @cached_property
    def before(self) -> Token:
        """The token before the gap, looking past quotation marks and an article."""
        i = self.first - 1
        while self.parse.at(i).lower in ARTICLES or self.parse.at(i).tag in ("``", "''"):
            i -= 1
        return self.parse.at(i)

    @cached_property
    def after(self) -> Token:
        """The token after the gap, looking past its abbreviation and a quotation mark."""
        i = self.stop + (3 if self.abbreviation else 0)
        return self.parse.at(i + (self.parse.at(i).tag == "''"))

    @cached_property
    def abbreviation(self) -> str:
        """The short form that follows in brackets, if one does."""
        found = BRACKETED.match(self.parse.text, self.tokens[-1].end)
        return found[1] if found and abbreviates(found[1], self.text) else ""

    @cached_property
    def span(self) -> Span:
        """What to blank. A term and its abbreviation are one answer: either would give the other away."""
        return self.tokens[0].start, self.tokens[-1].end + (len(self.abbreviation) + 3) * bool(
            self.abbreviation
        )

    @cached_property
    def entities(self) -> list[Entity]:
        return [e for e in self.parse.entities if e.first < self.stop and e.stop > self.first]

    @cached_property
    def in_brackets(self) -> bool:
        before = self.parse.text[: self.tokens[0].start]
        return before.count("(") > before.count(")")

    @cached_property
    def is_person(self) -> bool:
        has_article = self.parse.at(self.first - 1).lower in ARTICLES
        return self.head.entity == "PERSON" and not has_article and not self.abbreviation

    @cached_property
    def kind(self) -> Kind:
        head = self.head
        has_number = any(token.tag == "CD" for token in self.tokens)
        if has_number and self.after.text in ("BC", "BCE", "AD", "CE"):
            return Kind.DATE
        if head.entity == "DATE" and not head.text.islower() and not has_number:
            return Kind.DATE
        if (YEAR.search(self.text) and (head.tag == "CD" or head.entity == "DATE")) or "centur" in head.lower:
            return Kind.DATE
        counts = self.words[0].tag == "CD" and not head.text.istitle()
        if counts or head.tag == "CD" or (has_number and head.entity in AMOUNTS):
            return Kind.NUMBER
        capitalised = head.text[0].isupper() and (not head.text.isupper() or self.is_person)
        return Kind.NAME if capitalised and (head.i > 0 or (head.tag == "NNP" and head.entity)) else Kind.TERM


def _belongs(token: Token) -> bool:
    return token.is_word or token.text in ("%", "$", "£", "€", "+", "°")
