"""Whether a typed word is a slip for the expected one, or a different word that looks like it."""

import re
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tutorbot.grading.inflection import same_word
from tutorbot.grading.lexicon import neighbours, zipf
from tutorbot.grading.numbers import from_roman, names_of
from tutorbot.grading.tokens import fold, is_number

NEGATIONS = frozenset({"no", "not", "non", "never", "neither", "nor", "none", "without", "anti", "un"})

COMMON = 3.2  # in Zipf units: a string this frequent is a word, whatever it resembles
RARER = 1.3  # a misspelling is at least 20 times rarer than its word
TECHNICAL = 3.0  # below this, a word's look-alikes may be missing from the lexicon

_CONTRASTING_PREFIXES = [
    group.split()
    for group in (
        "hyper hypo",
        "inter intra extra infra ultra",
        "endo exo ecto epi meso peri",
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
_CONTRASTING_ENDINGS = [
    re.compile(f"({group})s?$")
    for group in ("ate|ite|ide", "ane|ene|yne|ine|one|ol|al|yl", "ase|ose", "blast|clast|cyte", "tomy|stomy")
]
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in (
        ("ph", "f"),
        ("[st]i(?=[ao])|ci(?=[ao])", "sh"),
        ("s?c(?=[eiy])|z", "s"),
        ("ck|c|q", "k"),
        ("[aeiouy]+", "a"),
        (r"(.)\1+", r"\1"),
        ("a$", ""),
    )
]


@dataclass(frozen=True)
class Speller:
    """Judges the words of one question."""

    names: tuple[str, ...]  # the answer and its aliases, as written
    rivals: tuple[str, ...]

    def is_slip(self, expected: str, typed: str) -> bool:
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
            and not is_own_word(typed, expected)
            and not self._is_meant_as_rival(expected, typed, edits)
            and not (edits > 1 and _is_meant_as_other_word(expected, typed))
        )

    @cached_property
    def _symbols(self) -> set[str]:
        """Short words with inner capitals, such as NADH and mRNA, in which every letter counts."""
        words = re.findall(r"\b[^\W\d_]{2,5}(?![^\W\d_])", " ".join(self.names))
        return {word.casefold() for word in words if not word[1:].islower()}

    @cached_property
    def _rival_words(self) -> list[str]:
        return re.findall(r"[^\W\d_]{3,}", fold(" ".join(self.rivals)))

    def _is_meant_as_rival(self, expected: str, typed: str, edits: int) -> bool:
        near = process.extract(typed, self._rival_words, scorer=OSA.distance, score_cutoff=edits, limit=None)
        return any(not same_word(word, expected) for word, _, _ in near)


def is_own_word(typed: str, expected: str) -> bool:
    """Whether `typed` is too frequent to be only a misspelling of `expected`."""
    frequency = zipf(typed)
    return frequency >= COMMON or (frequency > 0 and zipf(expected) - frequency < RARER)


def _allowance(expected: str, typed: str) -> int:
    """More edits for a longer word, and one more if it still sounds right."""
    edits = 1 + (len(expected) >= 6) + (len(expected) >= 10)
    if zipf(expected) < TECHNICAL or expected[0] != typed[0]:
        edits = max(1, edits - 1)
    return edits + (_sound(expected) == _sound(typed))


def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = letters.sub(sound, word)
    return word


def _contrast(expected: str, typed: str) -> bool:
    for group in _CONTRASTING_PREFIXES:
        if len({next(filter(word.startswith, group), "") for word in (expected, typed)} - {""}) == 2:
            return True
    for longer, shorter in ((expected, typed), (typed, expected)):
        for prefix in filter(longer.startswith, _NEGATING_PREFIXES):
            rest = longer.removeprefix(prefix)
            if shorter[0] == rest[:1] != longer[0] and OSA.distance(rest, shorter) < OSA.distance(
                longer, shorter
            ):
                return True
    for endings in _CONTRASTING_ENDINGS:
        one, other = endings.search(expected), endings.search(typed)
        if one and other and one[1] != other[1] and zipf(expected) < TECHNICAL + 0.6:
            return True
    return False


def _is_meant_as_other_word(expected: str, typed: str) -> bool:
    """Whether a badly spelled word is one edit from some other word: Austrlia is no slip for Austria."""
    return any(zipf(word) > zipf(expected) - 0.5 and word[:5] != expected[:5] for word in neighbours(typed))
