"""Whether a typed word is a slip for the expected one, or a different word that looks like it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tutorbot.grading.inflection import same_word
from tutorbot.grading.lexicon import RARER, dictionary, is_own_word, neighbours, zipf
from tutorbot.grading.numbers import names_of
from tutorbot.grading.people import is_full_name
from tutorbot.grading.tokens import fold, is_number, tokenize
from tutorbot.numerals import from_roman

NEGATIONS = frozenset({"no", "not", "non", "never", "neither", "nor", "none", "without", "anti", "un"})

EVERYDAY = 4.0  # in Zipf units
TECHNICAL = 3.5  # below this, a word's look-alikes may be missing from the lexicon
IN_USE = 2.4  # a misspelling with several edits is seldom this frequent

_CONTRASTING_PREFIXES = [
    group.split()
    for group in (
        "hyper hypo",
        "inter intra extra infra ultra",
        "endo exo ecto ep meso peri",
        "micro macro milli",
        "ab ad",
        "aff eff",
        "in ex",
        "im em ex",
        "inc dec",
        "pre post",
        "homo hetero",
        "mono bi di tri",
        "sub super supra",
        "ana cata",
        "ante anti",
    )
]
_NEGATING_PREFIXES = ("a", "an", "anti", "de", "dis", "il", "im", "in", "ir", "mis", "non", "un")
_CONTRASTING_ENDINGS = [  # spelled as _sound spells them
    re.compile(f"({group})s?$")
    for group in ("ate|ite|ide", "ane|ene|ine|one", "ase|ose", "blast|klast|site", "tomi|stomi")
]
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in (
        ("ph|v", "f"),
        ("[st]i(?=[ao])|ci(?=[ao])", "sh"),
        ("s?c(?=[eiy])|z", "s"),
        ("ck|c|q", "k"),
        ("y", "i"),
        ("[ao]e", "e"),
        (r"(.)\1+", r"\1"),
    )
]


@dataclass(frozen=True)
class Speller:
    """Judges the words of one question."""

    names: tuple[str, ...]  # the answer and its aliases, as written
    rivals: tuple[str, ...]

    def is_slip(self, expected: str, typed: str) -> bool:
        """The cheap tests come first, so that most wrong answers never load the word lists."""
        if is_number(expected):
            return typed.isalpha() and any(self.is_slip(name, typed) for name in names_of(expected))
        edits = OSA.distance(expected, typed, score_cutoff=4)
        return (
            edits <= min(len(expected) // 2, 4)
            and min(len(expected), len(typed)) >= 3
            and expected.isalpha()
            and typed.isalpha()
            and expected not in self._symbols
            and not from_roman(expected)
            and not _contrast(expected, typed)
            and edits <= _allowance(expected, typed)
            and (not is_own_word(typed, expected) or self._respells_name(expected, typed))
            and not self._is_meant_as_rival(expected, typed, edits)
            and not _is_meant_as_other_word(expected, typed, edits)
        )

    @cached_property
    def _symbols(self) -> set[str]:
        """Short words with inner capitals, such as NADH and mRNA, in which every letter counts."""
        words = re.findall(r"\b[^\W\d_]{2,5}(?![^\W\d_])", " ".join(self.names))
        symbols = {word.casefold() for word in words if not word[1:].islower()}
        return {word for word in symbols if len(word) < 5 or word not in dictionary()}

    @cached_property
    def _rival_words(self) -> list[str]:
        return re.findall(r"[^\W\d_]{3,}", fold(" ".join(self.rivals)))

    def _respells_name(self, expected: str, typed: str) -> bool:
        """Carl for Karl is a slip when the rest of a full name says who is meant."""
        return _sound(expected) == _sound(typed) and any(
            is_full_name(name) and expected in tokenize(name) for name in self.names
        )

    def _is_meant_as_rival(self, expected: str, typed: str, edits: int) -> bool:
        near = process.extract(typed, self._rival_words, scorer=OSA.distance, score_cutoff=edits, limit=None)
        return any(not same_word(word, expected) for word, _, _ in near)


def _allowance(expected: str, typed: str) -> int:
    """How many edits a slip may hold: more in a word that is long or common, or still sounds right."""
    frequency, sounds_right = zipf(expected), _skeleton(expected) == _skeleton(typed)
    if zipf(typed) > (IN_USE if frequency >= TECHNICAL else 0) and not sounds_right:
        return 1  # other people write it too, so it is probably a word that the dictionary lacks
    if frequency < TECHNICAL:
        gains_consonant = (Counter(_skeleton(typed)) - Counter(_skeleton(expected))).keys() - {"a"}
        edits = 1 + (len(expected) >= 8 and not gains_consonant)
    else:
        steps = (5, 8, 12) if frequency >= EVERYDAY else (6, 10)
        edits = 1 + sum(len(expected) >= step for step in steps) + (expected[:5] == typed[:5])
    return max(1, edits - (expected[0] != typed[0])) + sounds_right


@lru_cache(maxsize=1024)
def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = letters.sub(sound, word)
    return word


def _skeleton(word: str) -> str:
    """The sound with all vowels alike, as they are what people misspell most."""
    return re.sub("[aeiou]+", "a", _sound(word)).removesuffix("a")


def _contrast(expected: str, typed: str) -> bool:
    """Whether the words differ in a prefix or ending that carries meaning, however the rest is spelled."""
    return (
        _have_opposite_prefixes(expected, typed)
        or _negates(expected, typed)
        or _negates(typed, expected)
        or (_have_opposite_endings(expected, typed) and zipf(expected) < TECHNICAL)
    )


def _have_opposite_prefixes(*words: str) -> bool:
    return any(
        len({next(filter(word.startswith, group), "") for word in words} - {""}) == 2
        for group in _CONTRASTING_PREFIXES
    )


def _have_opposite_endings(*words: str) -> bool:
    return any(
        len({found[1] for word in words if (found := endings.search(_sound(word)))}) == 2
        for endings in _CONTRASTING_ENDINGS
    )


def _negates(negative: str, word: str) -> bool:
    if negative[:2] == word[:2]:
        return False
    stems = [negative.removeprefix(prefix) for prefix in _NEGATING_PREFIXES if negative.startswith(prefix)]
    return any(
        OSA.distance(stem, word) < OSA.distance(negative, word) and stem[:1] in word[:2] for stem in stems
    )


def _is_meant_as_other_word(expected: str, typed: str, edits: int) -> bool:
    """Whether a misspelling fits another word better: Austrailia is no slip for Austria."""
    if zipf(expected) >= TECHNICAL:
        if edits == 1 or _skeleton(expected) == _skeleton(typed):
            return False
        return any(
            zipf(word) > zipf(expected) and not _is_relative(word, expected) for word in neighbours(typed)
        )
    return any(
        (edits > 1 and zipf(word) > zipf(expected) - RARER)
        or _sound(word) == _sound(typed) != _sound(expected)
        or _contrast(expected, word)
        for word in neighbours(typed)
        if not same_word(word, expected)
    )


def _is_relative(word: str, expected: str) -> bool:
    """Success to succeed: a misspelling that lies between the two was hardly meant as another answer."""
    return word[:5] == expected[:5] and len(word) <= len(expected) + 1
