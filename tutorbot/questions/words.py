"""Words without a parser: which carry meaning, and what counts as the same word."""

import re
from functools import lru_cache


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


WORD = re.compile(r"[^\W_]+")
ARTICLES = frozenset({"a", "an", "the"})
STOP_WORDS = ARTICLES | word_set(
    """about above across after again against all almost along also although always am among and another
    any are around as at be because been before being below between both but by can cannot could did do
    does doing down during each either even ever every few for from further had has have having he her
    here hers herself him himself his how however i if in into is it its itself just least less many may
    me might more most much must my neither no nor not now of off often on once one only onto or other
    others our out over own per rather s same several shall she should since so some still such t than
    that the their them themselves then there therefore these they this those though through thus to too
    toward towards under until up upon us very via was we well were what when where whereas whether
    which while who whom whose why will with within without would yet you your"""
)
TITLES = word_set(
    """mr mrs ms dr sir lord lady king queen president professor pope emperor senator sergeant captain colonel
    lieutenant admiral rabbi"""
)
_IRREGULAR = dict(
    pair.split(":")
    for pair in word_set(
        """men:man women:woman children:child feet:foot teeth:tooth mice:mouse geese:goose axes:axis oxen:ox
        leaves:leaf knives:knife wives:wife genera:genus
        phenomena:phenomenon criteria:criterion mitochondria:mitochondrion ganglia:ganglion taxa:taxon
        foramina:foramen stomata:stoma indices:index matrices:matrix vertices:vertex cortices:cortex
        helices:helix appendices:appendix phalanges:phalanx"""
    )
)
_VES = re.compile(r"(?:(?<=wol)|(?<=[hc]al)|(?<=shel))ves$")
_PLURAL = re.compile(r"(?<=\w{3})(?:ies|ie|ys|y|es|e|s)$")
_CLASSICAL = re.compile(r"(?<=\w{4})(?:um|u|a|i)$")
_FINAL_S = re.compile(r"(?<=\w{3})s+$")


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    """One form for a noun's singular and plural, English or classical; not always a word."""
    word = word.casefold()
    if word in STOP_WORDS:
        return word
    word = _IRREGULAR.get(word) or _VES.sub("f", word)
    for ending in (_PLURAL, _FINAL_S, _CLASSICAL, _FINAL_S):
        word = ending.sub("", word)
    return word[:-1] + "i" if word.endswith("y") else word


def stems(text: str) -> list[str]:
    return [stem(word) for word in WORD.findall(text)]


def term_key(text: str) -> str:
    """Equal for two mentions of one term, whatever their case, number, article or bracketed aside."""
    found = stems(re.sub(r"\([^()]*\)", "", text))
    return " ".join(found[1:] if len(found) > 1 and found[0] in ARTICLES else found)
