"""The wordings that an expected answer allows, and those that a typed one can be read as."""

import re
from collections.abc import Iterator

from tutorbot.grading.inflection import same_word
from tutorbot.grading.lexicon import dictionary
from tutorbot.grading.people import shorter_names
from tutorbot.grading.spelling import NEGATIONS
from tutorbot.grading.tokens import COMMA, Tokens, tokenize
from tutorbot.numerals import from_roman

_BRACKETS = re.compile(r"(?:^|(?<=\s))\(([^()]*)\)(?!\w)")
_NICKNAME = re.compile(r"(?<=\w )[\"“‘'][A-Z]\w+[\"”’'] (?=[A-Z])")
_SPECIES = re.compile(r"([A-Z])[a-z]+ ([a-z]+(?:is|us|um|ae|[ai]|ens|ans))")
_COUNTRIES = (("United States", "US"), ("United States", "USA"), ("United Kingdom", "UK"))
_APPOSITION = re.compile(r", or |, | or ")


def full_wordings(text: str) -> Iterator[str]:
    """The text, and each half of a term given with its abbreviation. True of either side."""
    yield text
    outside, inside = _BRACKETS.sub(" ", text), _BRACKETS.findall(text)
    halves = [outside, *inside] if inside else _APPOSITION.split(text)
    if len(halves) == 2 and (_abbreviates(*halves) or _abbreviates(*reversed(halves))):
        yield from halves


def short_wordings(expected: str) -> Iterator[str]:
    """The expected answer without an aside, a title or a middle name, or abbreviated as is customary."""
    plain = _BRACKETS.sub(lambda aside: " " if _is_aside(aside[1]) else aside[0], expected)
    plain = " ".join(_NICKNAME.sub("", plain).split())
    yield plain
    yield from shorter_names(plain)
    yield from (plain.replace(long, short) for long, short in _COUNTRIES if long in plain)
    if (species := _SPECIES.fullmatch(plain)) and species[2] not in dictionary():
        yield f"{species[1]}. {species[2]}"


def without_retyped(typed: Tokens, before: Tokens, after: Tokens) -> Iterator[Tokens]:
    """The typed tokens, and those left when the prompt's words around the blank are taken off."""
    words = [i for i, token in enumerate(typed) if token != COMMA]
    plain = tuple(typed[i] for i in words)
    before, after = (tuple(token for token in side if token != COMMA) for side in (before, after))
    head = _overlap(before, plain)
    tail = _overlap(plain, after)
    yield typed
    for start, end in {(head, 0), (0, tail), (head, tail)} - {(0, 0)}:
        if kept := words[start : len(words) - end]:
            yield typed[kept[0] : kept[-1] + 1]


def _overlap(left: Tokens, right: Tokens) -> int:
    """How many tokens both end `left` and start `right`."""
    counts = range(min(len(left), len(right)), 0, -1)
    return next((n for n in counts if all(map(same_word, left[-n:], right[:n]))), 0)


def _is_aside(text: str) -> bool:
    """Not the bracket of "iron (III) oxide" or "(not) guilty"."""
    tokens = tokenize(text)
    return NEGATIONS.isdisjoint(tokens) and any(len(token) > 1 and not from_roman(token) for token in tokens)


def _abbreviates(short: str, long: str) -> bool:
    """ATP for adenosine triphosphate: capitals that follow the term and take in each long word's first."""
    short = short.strip().replace(".", "").removesuffix("s")
    words = [word for word in tokenize(long) if word != "the"]
    if not (short.isalnum() and 1 < sum(map(str.isupper, short)) <= len(short) <= 8 and words):
        return False
    letters, initials = iter("".join(words)), iter(short.lower())
    return (
        len("".join(words)) > 2 * len(short)
        and short[0].lower() == words[0][0]
        and all(letter in letters for letter in short.lower())
        and all(word[0] in initials for word in words if len(word) > 4)
    )
