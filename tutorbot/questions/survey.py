"""What can be learned of a whole document without parsing it, in time that grows with its length."""

import heapq
import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tutorbot.questions.rarity import zipf
from tutorbot.questions.sentences import split
from tutorbot.questions.sumbasic import sumbasic
from tutorbot.questions.words import STOP_WORDS, WORD, stem, term_key
from tutorbot.sources.document import Block, BlockKind, Document, Span

_PIECE = re.compile(r"[^\W_]+|[,;:().—]")
_SUMMARY_LENGTH = 100
_THEMES = 40


@dataclass(frozen=True, eq=False)
class Sentence:
    index: int
    text: str
    block: int
    offset: int  # in its block
    place: int  # how many sentences of its block come before it
    section: str
    stems: tuple[str, ...]  # with the punctuation that bounds a term

    @cached_property
    def line(self) -> str:
        """The stems between spaces, so that finding a term is finding a substring."""
        return f" {' '.join(self.stems)} "

    @cached_property
    def content(self) -> list[str]:
        return [word for word in self.stems if word.isalnum() and word not in STOP_WORDS]

    @property
    def pairs(self) -> set[tuple[str, str]]:
        """Content words side by side: what terms of several words are made of."""
        return {
            (a, b)
            for a, b in pairwise(self.stems)
            if a not in STOP_WORDS and b not in STOP_WORDS and a.isalpha() and b.isalpha()
        }


def phrase(text: str) -> str:
    """A text in the form of `Sentence.line`."""
    return f" {' '.join(map(stem, _PIECE.findall(text)))} "


class Survey:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.sentences: list[Sentence] = []
        self.title = document.title if document.is_titled else ""
        self.headings = {phrase(self.title)}
        section = ""
        for index, block in enumerate(document.blocks):
            if block.kind is BlockKind.HEADING:
                section = block.text
                self.headings.add(phrase(section))
                continue
            for place, (start, end) in enumerate(split(block.text)):
                text = block.text[start:end]
                found = tuple(map(stem, _PIECE.findall(text)))
                self.sentences.append(
                    Sentence(len(self.sentences), text, index, start, place, section, found)
                )

        self.spellings = Counter(WORD.findall(document.text))
        self.size = max(1, self.spellings.total())
        self.counts: Counter[str] = Counter()
        self.rarity: dict[str, float] = {}  # 0 for "the", 7 for an unknown word
        for spelling, count in self.spellings.items():
            word = stem(spelling)
            self.counts[word] += count
            self.rarity[word] = min(8 - zipf(spelling), self.rarity.get(word, 7))
        self.holders: defaultdict[str, list[Sentence]] = defaultdict(list)
        self.pair_holders: defaultdict[tuple[str, str], list[Sentence]] = defaultdict(list)
        for sentence in self.sentences:
            for word in set(sentence.stems):
                self.holders[word].append(sentence)
            for pair in sentence.pairs:
                self.pair_holders[pair].append(sentence)
        self._mentions: dict[str, list[Sentence]] = {}

    def mentions(self, term: str) -> list[Sentence]:
        """The sentences that hold a term, given as a `phrase`."""
        if term not in self._mentions:
            fewest = min((self.holders[word] for word in term.split()), key=len, default=[])
            self._mentions[term] = [sentence for sentence in fewest if term in sentence.line]
        return self._mentions[term]

    def keyness(self, word: str) -> float:
        """How many powers of ten more often a stem occurs here than in general English."""
        return math.log10(max(1, self.counts[word]) / self.size) + self.rarity.get(word, 0) + 1

    def block_of(self, sentence: Sentence) -> Block:
        return self.document.blocks[sentence.block]

    def marked(self, sentence: Sentence) -> tuple[list[Span], list[Span]]:
        """The bold spans and the links of a sentence, in its own offsets."""
        block, shift, size = self.block_of(sentence), sentence.offset, len(sentence.text)
        bold, links = (
            [(a - shift, b - shift) for a, b in spans if a >= shift and b - shift <= size]
            for spans in (block.bold, block.links)
        )
        return bold, links

    @cached_property
    def vocabulary(self) -> list[str]:
        return sorted({spelling.lower() for spelling in self.spellings} - STOP_WORDS)

    @cached_property
    def linked(self) -> set[str]:
        return {phrase(block.text[a:b]) for block in self.document.blocks for a, b in block.links}

    @cached_property
    def summary_ranks(self) -> dict[int, int]:
        order = sumbasic([sentence.content for sentence in self.sentences], _SUMMARY_LENGTH)
        return {index: rank for rank, index in enumerate(order)}

    @cached_property
    def title_words(self) -> set[str]:
        return set(term_key(self.title).split()) - STOP_WORDS

    @cached_property
    def introduction(self) -> int:
        """How many sentences open the text, and so are likely to sum it up."""
        most = min(25, len(self.sentences) // 10)
        breaks = (s.index for s in self.sentences[3:most] if s.section != self.sentences[s.index - 1].section)
        return next(breaks, min(15, most))

    @cached_property
    def themes(self) -> set[str]:
        """The words that the text is about: frequent in it, and far more so than in English at large."""
        words = [word for word, count in self.counts.items() if count > 1 and word not in STOP_WORDS]
        return set(heapq.nlargest(_THEMES, words, key=lambda word: self.counts[word] * self.keyness(word)))

    @cached_property
    def style(self) -> dict[str, float]:
        """Whether the text tells a story or explains ideas: the two call for different questions."""
        past, present = (sum(self.counts[w] for w in verbs) for verbs in (("was", "were"), ("is", "are")))
        names = sum(
            n
            for word, n in self.spellings.items()
            if word[0].isupper() and word.lower() not in self.spellings
        )
        return {
            "style:past tense": round((past + 1) / (past + present + 2) * 4) / 4,
            "style:names": min(0.08, round(names / self.size * 50) / 50),
        }
