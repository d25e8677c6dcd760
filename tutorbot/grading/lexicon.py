"""What English says of a string.

A dictionary tells words from misspellings, but lacks many technical terms and names. wordfreq has those,
along with every common misspelling. Both are slow to load, and only a possible slip needs them.
"""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from string import ascii_lowercase

COMMON = 3.9  # in Zipf units: no misspelling is this frequent
RARER = 1.3  # a misspelling is at least 20 times rarer than its word
OBSCURE, FAR_RARER = 1.5, 3.0  # "prase" is a mineral, but whoever types it for "phrase" has slipped


@cache
def dictionary() -> Mapping[str, int]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary


@cache
def frequencies() -> Mapping[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en")


def zipf(word: str) -> float:
    """7 for "the", 3 for one word in a million, 0 for an unlisted one."""
    return math.log10(frequencies().get(word, 1e-9)) + 9


def is_own_word(typed: str, expected: str) -> bool:
    """Whether `typed` is a word, or too frequent to be only a misspelling of `expected`."""
    frequency, lead = zipf(typed), zipf(expected) - zipf(typed)
    if typed in dictionary():
        return frequency > OBSCURE or lead < FAR_RARER
    return frequency > COMMON or (frequency > 0 and lead < RARER)


def neighbours(word: str) -> set[str]:
    """The dictionary's words one edit away."""
    return dictionary().keys() & _edits(word)


def _edits(word: str) -> Iterator[str]:
    for i in range(len(word) + 1):
        head, tail, rest = word[:i], word[i:], word[i + 1 :]
        yield head + rest
        yield head + rest[:1] + tail[:1] + rest[1:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + rest
