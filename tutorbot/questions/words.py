"""Words without a parser: what counts as the same word, and how rare one is in general English."""

import math
import re
from functools import cache, lru_cache

WORD = re.compile(r"[^\W_]+")
ARTICLES = frozenset({"a", "an", "the"})
STOP_WORDS = ARTICLES | frozenset(
    [
        "about",
        "above",
        "across",
        "after",
        "again",
        "against",
        "all",
        "almost",
        "along",
        "also",
        "although",
        "always",
        "am",
        "among",
        "and",
        "another",
        "any",
        "are",
        "around",
        "as",
        "at",
        "be",
        "because",
        "been",
        "before",
        "being",
        "below",
        "between",
        "both",
        "but",
        "by",
        "can",
        "cannot",
        "could",
        "did",
        "do",
        "does",
        "doing",
        "down",
        "during",
        "each",
        "either",
        "even",
        "ever",
        "every",
        "few",
        "for",
        "from",
        "further",
        "had",
        "has",
        "have",
        "having",
        "he",
        "her",
        "here",
        "hers",
        "herself",
        "him",
        "himself",
        "his",
        "how",
        "however",
        "i",
        "if",
        "in",
        "into",
        "is",
        "it",
        "its",
        "itself",
        "just",
        "least",
        "less",
        "many",
        "may",
        "me",
        "might",
        "more",
        "most",
        "much",
        "must",
        "my",
        "neither",
        "no",
        "nor",
        "not",
        "now",
        "of",
        "off",
        "often",
        "on",
        "once",
        "one",
        "only",
        "onto",
        "or",
        "other",
        "others",
        "our",
        "out",
        "over",
        "own",
        "per",
        "rather",
        "s",
        "same",
        "several",
        "shall",
        "she",
        "should",
        "since",
        "so",
        "some",
        "still",
        "such",
        "t",
        "than",
        "that",
        "the",
        "their",
        "them",
        "themselves",
        "then",
        "there",
        "therefore",
        "these",
        "they",
        "this",
        "those",
        "though",
        "through",
        "thus",
        "to",
        "too",
        "toward",
        "towards",
        "under",
        "until",
        "up",
        "upon",
        "us",
        "very",
        "via",
        "was",
        "we",
        "well",
        "were",
        "what",
        "when",
        "where",
        "whereas",
        "whether",
        "which",
        "while",
        "who",
        "whom",
        "whose",
        "why",
        "will",
        "with",
        "within",
        "without",
        "would",
        "yet",
        "you",
        "your",
    ]
)
_IRREGULAR = dict(
    pair.split(":")
    for pair in [
        "men:man",
        "women:woman",
        "children:child",
        "feet:foot",
        "teeth:tooth",
        "mice:mouse",
        "geese:goose",
        "lice:louse",
        "oxen:ox",
        "leaves:leaf",
        "wolves:wolf",
        "halves:half",
        "calves:calf",
        "knives:knife",
        "wives:wife",
        "genera:genus",
        "phenomena:phenomenon",
        "criteria:criterion",
        "mitochondria:mitochondrion",
        "ganglia:ganglion",
        "taxa:taxon",
        "foramina:foramen",
        "stomata:stoma",
        "indices:index",
        "matrices:matrix",
        "vertices:vertex",
        "cortices:cortex",
        "helices:helix",
        "appendices:appendix",
        "phalanges:phalanx",
    ]
)
_PLURAL = re.compile(r"(?<=\w{3})(?:ies|ie|y|es|e|s)$")
_CLASSICAL = re.compile(r"(?<=\w{4})(?:um|u|a|i)$")


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    """One form for a noun's singular and plural, English or classical; not always a word."""
    word = word.casefold()
    if word in STOP_WORDS:
        return word
    word = _PLURAL.sub("", _IRREGULAR.get(word, word))
    return _CLASSICAL.sub("", word.removesuffix("s") if len(word) > 3 else word)


def stems(text: str) -> list[str]:
    return [stem(word) for word in WORD.findall(text)]


def term_key(text: str) -> str:
    """Equal for two mentions of one term, whatever their case, number, article or bracketed aside."""
    found = stems(re.sub(r"\([^()]*\)", "", text))
    return " ".join(found[1:] if len(found) > 1 and found[0] in ARTICLES else found)


def zipf(word: str) -> float:
    """Frequency in general English: about 7 for "the", 4 for "oxygen", 2 for "stomata", 1 if unknown."""
    return 9 + math.log10(_frequencies().get(word.lower(), 1e-4 if word[:1].isdigit() else 1e-8))


@cache
def _frequencies() -> dict[str, float]:
    import wordfreq

    return wordfreq.get_frequency_dict("en")
