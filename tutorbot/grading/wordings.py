"""The wordings that an expected answer allows, and those that a typed one can be read as."""

import re
from collections.abc import Iterator

from tutorbot.grading.inflection import same_word
from tutorbot.grading.numbers import from_roman
from tutorbot.grading.spelling import NEGATIONS
from tutorbot.grading.tokens import COMMA, Tokens, fold, tokenize

_BRACKETS = re.compile(r"(?:^|(?<=\s))\(([^()]*)\)(?!\w)")
_NICKNAME = re.compile(r"(?<=\w )[\"“‘'][A-Z]\w+[\"”’'] (?=[A-Z])")
_APPOSITION = re.compile(r", or |, | or ")
_TITLE_WORDS = (
    "admiral captain dame doctor dr emperor empress king lady lord mr mrs ms pope president prince princess "
    "prof professor queen senator sir tsar"
)
_TITLES = frozenset(_TITLE_WORDS.split())
_SUFFIX = re.compile(r",? (Jr|Sr|Jnr|Snr|II|III|IV)\.?$")
_PARTICLES = frozenset({"da", "de", "del", "della", "den", "der", "di", "du", "la", "le", "van", "von"})
# A capitalised phrase with one of these is a place, body or event: its middle word is no middle name.
_THING_WORDS = (
    "academy act age agency agreement airport alliance amendment american army assembly association award "
    "bank basin battle bay bill board bridge british canal cathedral center central centre channel church "
    "city civil club coast code college commission committee company conference congress constitution "
    "convention corporation council county court crisis cup cycle day department desert disease dynasty east "
    "eastern effect empire era european federal federation first force foundation french fund games general "
    "grand great group gulf hall high holy hospital house institute international island islands kingdom "
    "lake language law league library line lower middle model mount mountain mountains movement museum "
    "national network new north northern ocean office old organisation organization pact park party period "
    "plan plate prize program project protocol railway reef region republic revolution ridge river road "
    "roman royal school sea second service society south southern square state states station street "
    "syndrome system test theorem theory third tower treaty union united university upper valley war web "
    "west western world zone"
)
_THINGS = frozenset(_THING_WORDS.split())


def full_wordings(text: str) -> Iterator[str]:
    """The text, and each half of a term given with its abbreviation. True of either side."""
    yield text
    outside, inside = _BRACKETS.sub(" ", text), _BRACKETS.findall(text)
    halves = [outside, *inside] if inside else _APPOSITION.split(text)
    if len(halves) == 2 and (_abbreviates(*halves) or _abbreviates(*reversed(halves))):
        yield from halves


def short_wordings(expected: str) -> Iterator[str]:
    """The expected answer without an aside, a title or a middle name."""
    plain = _BRACKETS.sub(lambda aside: " " if _is_aside(aside[1]) else aside[0], expected)
    plain = " ".join(_NICKNAME.sub("", plain).split())
    yield plain
    words = plain.split()
    if not is_person(plain):
        return
    if len(words) > 1 and fold(words[0]).rstrip(".") in _TITLES and not from_roman(fold(words[1])):
        words = words[1:]
        yield " ".join(words)
    given, *others = _SUFFIX.sub("", " ".join(words)).split() or [""]
    surname = next((i for i, word in enumerate(others) if word in _PARTICLES), len(others) - 1)
    if surname > 0 and not from_roman(fold(others[-1])):
        middle, last = others[:surname], others[surname:]
        for suffix in ([], words[len(others) + 1 :]):
            yield " ".join([given, *last, *suffix])
            yield " ".join([given, *(name[0] for name in middle), *last, *suffix])
            yield " ".join([given[0], *(name[0] for name in middle), *last, *suffix])


def is_person(text: str) -> bool:
    words = _SUFFIX.sub("", text).split()
    return (
        0 < len(words) <= 5
        and not text.isupper()
        and all(
            word in _PARTICLES or re.fullmatch(r"[^\W\d_a-z](?:[^\W\d_]|[-.'’])*", word) for word in words
        )
        and _THINGS.isdisjoint(tokenize(text))
    )


def without_title(typed: Tokens, expected: str) -> Tokens:
    """ "President Lincoln" for "Lincoln", but not "King Philip" for "Prince Philip"."""
    return typed[1:] if typed[1:] and typed[0] in _TITLES and is_person(expected) else typed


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
