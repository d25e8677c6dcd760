"""Whether a text is English."""

import re

from tutorbot.sources.document import Block

SAMPLE = 60  # blocks, spread over the text
# Common in English and rare in other languages, so "a", "in" and "is" are not among them.
GIVEAWAY = re.compile(r"the|and|that|with|this|from|are|which|by|be|it|or|not|have|has|were|their|they|you")


def is_english(blocks: list[Block]) -> bool:
    sample = blocks[:: max(len(blocks) // SAMPLE, 1)]
    length = 12_000 // len(sample)
    words = re.findall(r"[^\W\d_]+", " ".join(block.text[:length] for block in sample).lower())
    if 2 * sum(len(word) for word in words if word.isascii()) < sum(map(len, words)):
        return False
    if sum(bool(GIVEAWAY.fullmatch(word)) for word in words) >= 0.08 * len(words):
        return True

    # Terse notes have few such words, so look all of theirs up.
    from wordfreq import zipf_frequency

    longer = [word for word in words if len(word) > 3]
    return sum(zipf_frequency(word, "en") >= 2.5 for word in longer) >= 0.6 * len(longer)
