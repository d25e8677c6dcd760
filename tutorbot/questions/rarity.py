"""How common a word is in general English, by wordfreq's list.

The list is read straight from wordfreq's file, and only as far as is needed: importing the library and
loading all of it would take half as long as making the questions.
"""

import gzip
from functools import cache
from importlib.metadata import distribution
from itertools import islice

import msgpack

RAREST = 2.0
_UNLISTED, _NUMBER = 1.5, 5.0


def zipf(word: str) -> float:
    """About 7.7 for "the", 4.3 for "oxygen" and 2.5 for "stomata"; the same for all that are very rare."""
    return _zipfs().get(word.lower(), _NUMBER if word[:1].isdigit() else _UNLISTED)


@cache
def _zipfs() -> dict[str, float]:
    zipfs: dict[str, float] = {}
    with gzip.open(str(distribution("wordfreq").locate_file("wordfreq/data/large_en.msgpack.gz"))) as file:
        entries = msgpack.Unpacker(file)
        entries.read_array_header()
        entries.skip()  # a header; then the words of each hundredth of a Zipf, down from 9
        for step, words in enumerate(islice(entries, round((9 - RAREST) * 100))):
            zipfs |= dict.fromkeys(words, 9 - step / 100)
    return zipfs
