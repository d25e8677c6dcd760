"""spaCy's analysis of a sentence as plain values, which are far quicker to walk than its own objects."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


class Token(NamedTuple):
    i: int
    text: str
    lower: str
    start: int
    end: int
    tag: str  # Penn Treebank
    dep: str
    head: int  # the root is its own head
    entity: str

    @property
    def is_word(self) -> bool:
        return self.text.isalnum() or any(map(str.isalnum, self.text))

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")


class Entity(NamedTuple):
    first: int
    stop: int
    label: str


@dataclass(frozen=True, eq=False)
class Parse:
    text: str
    tokens: tuple[Token, ...]
    entities: tuple[Entity, ...]

    @cached_property
    def root(self) -> Token:
        return next(token for token in self.tokens if token.head == token.i)

    @cached_property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if token.is_word]

    def at(self, i: int) -> Token:
        """The token at `i`, or an empty one beyond either end."""
        return self.tokens[i] if 0 <= i < len(self.tokens) else Token(i, "", "", 0, 0, "EDGE", "", i, "")

    def children(self, token: Token, *deps: str) -> list[Token]:
        return [child for child in self._children[token.i] if not deps or child.dep in deps]

    def ancestors(self, token: Token) -> Iterator[Token]:
        while token.head != token.i:
            token = self.tokens[token.head]
            yield token

    def extent(self, token: Token) -> tuple[int, int]:
        """The first token of the phrase that `token` heads, and the one after its last."""
        first = last = token
        while (below := self._children[first.i]) and below[0].i < first.i:
            first = below[0]
        while (below := self._children[last.i]) and below[-1].i > last.i:
            last = below[-1]
        return first.i, last.i + 1

    def conjuncts(self, token: Token) -> list[Token]:
        """Every member of the list that `token` is in; alone if it is in none."""
        while token.dep == "conj":
            token = self.tokens[token.head]
        members = [token]
        for member in members:
            members += self.children(member, "conj")
        return members

    @cached_property
    def _children(self) -> list[list[Token]]:
        children: list[list[Token]] = [[] for _ in self.tokens]
        for token in self.tokens:
            if token.head != token.i:
                children[token.head].append(token)
        return children


def parse_all(sentences: Iterable[str], nlp: "Language") -> list[Parse]:
    docs = (_as_one_sentence(nlp.make_doc(sentence)) for sentence in sentences)
    return [_plain(doc) for doc in nlp.pipe(docs, batch_size=32)]


def _as_one_sentence(doc: "Doc") -> "Doc":
    for token in doc[1:]:
        token.is_sent_start = False
    return doc


def _plain(doc: "Doc") -> Parse:
    tokens = tuple(
        Token(t.i, t.text, t.lower_, t.idx, t.idx + len(t), t.tag_, t.dep_, t.head.i, t.ent_type_)
        for t in doc
    )
    return Parse(doc.text, tokens, tuple(Entity(e.start, e.end, e.label_) for e in doc.ents))
