"""Tokens become a Phrase: the words that must match, and the lead-in that may be left out."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from tutorbot.grading.numbers import with_digits, with_marks_last, with_plain_dates, with_plain_ranges
from tutorbot.grading.tokens import COMMA, Tokens, is_number

SEPARATORS = frozenset({COMMA, "and"})
_PLACING = frozenset({"in", "on", "at", "during", "within"})  # any of these will do for another
PREPOSITIONS = _PLACING | {"as", "by", "for", "from", "into", "of", "through", "to", "via", "with"}
_SHORT_FORMS = {
    "st": "saint",
    "mt": "mount",
    "jr": "junior",
    "jnr": "junior",
    "sr": "senior",
    "snr": "senior",
    "dr": "doctor",
    "prof": "professor",
    "vs": "versus",
    "centigrade": "celsius",
    "cannot": "cant",
}
_UNITS = {
    "nm": "nanometers",
    "mm": "millimeters",
    "cm": "centimeters",
    "m": "meters",
    "km": "kilometers",
    "ft": "feet",
    "mi": "miles",
    "mg": "milligrams",
    "g": "grams",
    "kg": "kilograms",
    "lb": "pounds",
    "lbs": "pounds",
    "ml": "milliliters",
    "l": "liters",
    "ms": "milliseconds",
    "sec": "seconds",
    "min": "minutes",
    "h": "hours",
    "hr": "hours",
    "hrs": "hours",
    "yrs": "years",
    "hz": "hertz",
    "mv": "millivolts",
}
_RATE_UNITS = _UNITS | {"s": "seconds"}  # only after "per": the s of 1960s is no unit
_TEMPERATURE_SCALES = {"c": "celsius", "f": "fahrenheit"}


@dataclass(frozen=True)
class Phrase:
    tokens: Tokens  # with the separators of a list
    preposition: str = ""

    @cached_property
    def words(self) -> Tokens:
        return tuple(token for token in self.tokens if token not in SEPARATORS) or self.tokens

    def agrees_with(self, other: "Phrase") -> bool:
        """A preposition may be left out, but "to the heart" is not "from the heart"."""
        both = {self.preposition, other.preposition}
        return len(both - {""}) < 2 or both <= _PLACING


@lru_cache(maxsize=64)
def phrase_of(tokens: Tokens, *, leading_letter: bool = False) -> Phrase:
    """`leading_letter` says that a first "a" is no article, as in "the A band"."""
    for rewrite in (with_digits, with_plain_ranges, with_plain_dates, with_marks_last, _written_out):
        tokens = rewrite(tokens)
    tokens = tuple(
        token for i, token in enumerate(tokens) if (leading_letter and i == 0) or not _is_article(tokens, i)
    )
    if len(tokens) > 1 and tokens[0] in PREPOSITIONS and tokens[1] not in SEPARATORS:
        return Phrase(tokens[1:], tokens[0])
    return Phrase(tokens)


def _is_article(tokens: Tokens, i: int) -> bool:
    """The "a" of "vitamin A deficiency" or "A and B" is a letter."""
    if i + 1 == len(tokens) or tokens[i] not in ("a", "an", "the"):
        return False
    opens_phrase = i == 0 or tokens[i - 1] in PREPOSITIONS or tokens[i - 1] in SEPARATORS
    following = tokens[i + 1]
    is_noun = following.isalpha() and len(following) > 1 and following not in ("and", "or", "plus", "minus")
    return tokens[i] != "a" or (
        opens_phrase and (is_noun or following.startswith("100") or following == "12")
    )


def _written_out(tokens: Tokens) -> Tokens:
    result: list[str] = []
    for token, following in zip(tokens, (*tokens[1:], COMMA), strict=False):
        last = result[-1] if result else COMMA
        if token == "/":
            is_rate = following in _RATE_UNITS or following + "s" in _RATE_UNITS.values()
            result.append("/" if is_number(following) else "per" if is_rate else COMMA)
        elif (last, token) == ("per", "cent"):
            result[-1] = "percent"
        elif last == "per":
            result.append(_RATE_UNITS.get(token, token))
        elif last in ("degree", "degrees") and token in _TEMPERATURE_SCALES:
            result.append(_TEMPERATURE_SCALES[token])
        elif token in _UNITS and (is_number(last) or following in ("/", "per")):
            result.append(_UNITS[token])
        elif token == "*" and is_number(last) and is_number(following):
            result.append("x")
        elif token == "negative" and is_number(following):
            result.append("minus")
        else:
            result.append(_SHORT_FORMS.get(token, token))
    return tuple(result)
