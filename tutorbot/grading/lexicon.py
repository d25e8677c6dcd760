"""What English says of a string. wordfreq lists common misspellings too, so being listed proves little."""

import math
from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase


@cache
def frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict  # slow to import, and most answers never need it

    return get_frequency_dict("en", "best")


def zipf(word: str) -> float:
    """7 for "the", 3 for one word in a million, 0 for an unlisted one."""
    return math.log10(frequencies().get(word, 1e-9)) + 9


def neighbours(word: str) -> set[str]:
    """The listed strings one edit away."""
    return frequencies().keys() & _edits(word)


def _edits(word: str) -> Iterator[str]:
    for i in range(len(word) + 1):
        head, tail, rest = word[:i], word[i:], word[i + 1 :]
        yield head + rest
        yield head + rest[:1] + tail[:1] + rest[1:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + rest
