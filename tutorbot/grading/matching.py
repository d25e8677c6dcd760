"""Two phrases are compared word by word."""

from enum import IntEnum
from itertools import groupby

from rapidfuzz.distance import OSA

from tutorbot.grading.inflection import same_word
from tutorbot.grading.phrase import PREPOSITIONS, SEPARATORS, Phrase
from tutorbot.grading.spelling import NEGATIONS, Speller
from tutorbot.grading.tokens import Tokens, is_number

MAX_SLIPS = 4  # in one answer
MAX_ITEMS = 8  # a longer list keeps its order
MAX_PART = 12  # words in an answer that is only a part
_SIGNS = frozenset({"plus", "minus"})


class Match(IntEnum):
    NONE = 0
    SLIP = 1
    SAME = 2


def match(expected: Phrase, typed: Phrase, speller: Speller, *, ordered: bool) -> Match:
    if not expected.agrees_with(typed):
        return Match.NONE
    found = _in_order(expected.words, typed.words, speller)
    if found or ordered or "and" not in expected.tokens:
        return found
    return max(_in_any_order(one, other, speller) for one, other in _list_readings(expected, typed))


def is_part(expected: Phrase, typed: Phrase, speller: Speller) -> bool:
    """Whether some of the answer's words were typed, nothing else, and no sign or negation was lost."""
    if not 0 < len(typed.words) < min(len(expected.words), MAX_PART):
        return False
    missing = list(expected.words)
    for word in typed.words:
        found = next((other for other in missing if _word(other, word, speller)), None)
        if found is None:
            return False
        missing.remove(found)
    has_content = any(word not in PREPOSITIONS and (len(word) > 1 or is_number(word)) for word in typed.words)
    return has_content and all(word[0].isalnum() and word not in NEGATIONS | _SIGNS for word in missing)


def _word(expected: str, typed: str, speller: Speller) -> Match:
    if same_word(expected, typed):
        return Match.SAME
    return Match.SLIP if speller.is_slip(expected, typed) else Match.NONE


def _in_order(expected: Tokens, typed: Tokens, speller: Speller) -> Match:
    found, rest = _take(expected, typed, speller)
    return Match.NONE if rest else found


def _take(expected: Tokens, typed: Tokens, speller: Speller) -> tuple[Match, Tokens]:
    """Match `expected` to the start of `typed`, and return what is left of that."""
    slips = 0
    while expected:
        found, wanted, given = _step(expected, typed, speller) if typed else (Match.NONE, 0, 0)
        slips += found is Match.SLIP
        if not found or slips > MAX_SLIPS:
            return Match.NONE, typed
        expected, typed = expected[wanted:], typed[given:]
    return Match.SLIP if slips else Match.SAME, typed


def _step(expected: Tokens, typed: Tokens, speller: Speller) -> tuple[Match, int, int]:
    """Match the next word, which either side may have split, and count the tokens used on each."""
    if expected[0] == typed[0]:
        return Match.SAME, 1, 1
    counts = [(1, 1), *((n, 1) for n in _joinable(expected)), *((1, n) for n in _joinable(typed))]
    options = [
        ("".join(expected[:wanted]), "".join(typed[:given]), wanted, given) for wanted, given in counts
    ]
    options.sort(key=lambda option: abs(len(option[0]) - len(option[1])))
    for one, other, wanted, given in options:
        # A short piece could pass for a plural ending or a slip: the D of "vitamin D", the un of "un tidy".
        pieces = expected[:wanted] if wanted > 1 else typed[:given] if given > 1 else ()
        if one == other or (all(len(piece) > 2 for piece in pieces[-1:]) and same_word(one, other)):
            return Match.SAME, wanted, given
        may_slip = not pieces or (min(map(len, pieces)) > 3 and OSA.distance(one, other) == 1)
        if may_slip and speller.is_slip(one, other):
            return Match.SLIP, wanted, given
    return Match.NONE, 0, 0


def _joinable(tokens: Tokens) -> list[int]:
    """How many leading tokens could be one word: "x ray", "U.S.S.R.", never "1 2"."""
    return [count for count in range(2, min(len(tokens), 6) + 1) if "".join(tokens[:count]).isalpha()]


def _list_readings(expected: Phrase, typed: Phrase) -> list[tuple[Tokens, Tokens]]:
    """The lists whole, and without what their items share, as in "dorsal and ventral roots"."""
    one, other = expected.tokens, typed.words
    while one and other and same_word(one[0], other[0]):
        one, other = one[1:], other[1:]
    while one and other and same_word(one[-1], other[-1]):
        one, other = one[:-1], other[:-1]
    return [(expected.tokens, typed.words), (one, other)]


def _in_any_order(expected: Tokens, typed: Tokens, speller: Speller) -> Match:
    items = [tuple(item) for parts, item in groupby(expected, SEPARATORS.__contains__) if not parts]
    if not 1 < len(items) <= MAX_ITEMS:
        return Match.NONE
    items.sort(key=len, reverse=True)  # so that "iron" does not take the start of "iron oxide"
    worst = Match.SAME
    while items:
        tries = [(*_take(item, typed, speller), item) for item in items]
        found, typed, item = max(tries, key=lambda attempt: attempt[0])
        if not found:
            return Match.NONE
        items.remove(item)
        worst = min(worst, found)
    return Match.NONE if typed else worst
