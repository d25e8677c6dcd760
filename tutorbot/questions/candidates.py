"""Candidate gaps, after Becker et al.: each predicate, and the noun and adjective phrases of its arguments.

Phrases are cut tight: whole terms without their determiners, short enough to type.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from tutorbot.questions.abbreviations import BRACKETED, long_form
from tutorbot.questions.gap import Gap
from tutorbot.questions.parsing import Parse, Token
from tutorbot.questions.phrasing import announces_name
from tutorbot.questions.roles import arguments
from tutorbot.questions.words import STOP_WORDS, TITLES, word_set

MOST_WORDS, MOST_CHARACTERS = 5, 45

_MODIFIERS = frozenset({"compound", "amod", "nmod"})
_FILLERS = word_set(
    """various certain numerous multiple different particular former specific entire additional similar
    interesting important significant famous huge considerable typical usual notable remarkable so-called"""
)
_BEARINGS = word_set("North South East West Northern Southern Eastern Western Central")
_LABELS = word_set("term word phrase singular plural")
_NOT_OPENING = STOP_WORDS | _FILLERS | TITLES
_TYPABLE = re.compile(r"(?=.*(?:[^\W_]{2}|\d))[\w$£€][\w '’.,%°+–-]*")
_NAME = re.compile(r""" (?:an? |the )?["“]?([\w'’-]+(?: [a-z][\w-]*){0,2})["”]?(?:[,.;:](?!\w)| \()""")
_UNTIDY = re.compile(r", |\.$|\bet al\b|[\u0400-\u1dff\u2e80-\uffff]")  # or in a script that few can type
_NAME_GOES_ON = re.compile(r" (?:the |de |von |van )?[A-Z]")
_SHORT_FORM = re.compile(r" \((?:[A-Z]{2,6}s?|[A-Z][a-z]?)\)")
_OPENS_WORD = re.compile(r"""(?:^|[ (—])["“‘']?$""")
_CLOSES_WORD = re.compile(r"""["”’']?(?:[ ;:)—]|[.,](?!\w)|$)""")


def candidates(parse: Parse) -> list[Gap]:
    ranges: set[tuple[int, int]] = set()
    inside: set[int] = set()
    for argument in arguments(parse):
        if argument.role == "predicate":
            ranges.add((argument.first, argument.stop))
        else:
            inside.update(range(argument.first, argument.stop))
    for i in inside:
        ranges.update(_phrases(parse, parse.tokens[i]))
    ranges.update((entity.first, entity.stop) for entity in parse.entities if entity.stop - 1 in inside)
    found = [*(Gap.trimmed(parse, *bounds) for bounds in ranges), *_spelled_out(parse)]
    gaps = {(gap.first, gap.stop): gap for gap in found if _is_whole(gap)}
    for name in _announced(parse):
        gaps = {bounds: gap for bounds, gap in gaps.items() if not name.first <= gap.first < name.stop}
        gaps[name.first, name.stop] = name
    return [gap for _, gap in sorted(gaps.items()) if _is_typable(gap)]


def _spelled_out(parse: Parse) -> Iterator[Gap]:
    for short in BRACKETED.finditer(parse.text):
        if long := long_form(short[1], parse.text[: short.start()]):
            yield Gap.covering(parse, (short.start() - len(long), short.start()))


def _announced(parse: Parse) -> Iterator[Gap]:
    """What stands between "called" and a stop is one term, however the parser took its rare words."""
    for token in parse.tokens:
        if announces_name(parse, token.i) and (name := _NAME.match(parse.text, token.end)):
            gap = Gap.covering(parse, name.span(1))
            if gap.text == name[1] and not STOP_WORDS.intersection(name[1].split()):
                yield gap


def _phrases(parse: Parse, head: Token) -> Iterator[tuple[int, int]]:
    stop = head.i + 1
    if head.tag == "CD":
        yield head.i, stop
    elif head.dep not in _MODIFIERS and (head.is_noun or head.tag in ("JJ", "FW", "VBG")):
        label = parse.at(stop)
        stop += label.head == head.i and label.dep in ("nummod", "appos") and len(label.text) <= 3
        for first in _starts(parse, head):
            yield first, stop
            if parse.at(stop).lower == "of":
                yield from ((first, n.i + 1) for n in parse.children(parse.at(stop), "pobj") if n.i > stop)


def _starts(parse: Parse, head: Token) -> Iterator[int]:
    """Where the phrase can begin: at its head, then at each modifier further left."""
    yield head.i
    for token in reversed(parse.tokens[: head.i]):
        following = parse.tokens[token.i + 1]
        hyphenated = "-" in (token.text, following.text) and token.end == following.start
        owner = parse.at(token.i - 1) if token.tag == "POS" else token
        eponym = owner.dep == "poss" and owner.is_noun and owner.text[0].isupper()
        if not (hyphenated or eponym or (token.dep in _MODIFIERS and token.i < token.head <= head.i + 1)):
            return
        yield owner.i


def _is_typable(gap: Gap) -> bool:
    text, first, last = gap.text, gap.words[0], gap.words[-1]
    opens_a_compound = text.startswith((f"{first.text}-", f"{first.text} of ")) and first.lower != "so"
    is_in_a_name = first.lower in TITLES and gap.parse.at(first.i - 1).lower == "the"
    return (
        text.count(" ") < MOST_WORDS
        and len(text) <= MOST_CHARACTERS
        and bool(gap.content and _TYPABLE.fullmatch(text) and not _UNTIDY.search(text))
        and (first.lower.rstrip(".") not in _NOT_OPENING or opens_a_compound or is_in_a_name)
        and first.tag != "JJS"
        and not (first.text in _LABELS and first is not last)
        and (last.lower not in STOP_WORDS or last.text == "I")
    )


def _is_whole(gap: Gap) -> bool:
    """The gap is one term, and cuts no word, name or compound noun in two."""
    text, (start, end) = gap.parse.text, gap.span
    if not (_OPENS_WORD.search(text[max(0, start - 2) : start]) and _CLOSES_WORD.match(text, end)):
        return False
    if gap.head.dep == "compound" and gap.head.tag != "CD":
        return False
    if gap.words[-1].text[0].isupper() and _NAME_GOES_ON.match(text, end):
        return False
    if gap.text in _BEARINGS and gap.after.lower in ("and", "or"):  # "East and Central Africa"
        return False
    if gap.text.isupper() and gap.after.tag == "CD":  # "RFC 2822"
        return False
    if _SHORT_FORM.match(text, end):  # of more than the gap, or else giving it away
        return False
    if gap.head.is_noun and gap.parse.at(gap.stop).is_noun:
        return False
    return not _continues_leftwards(gap) and not any(_introduces(*pair) for pair in pairwise(gap.tokens))


def _continues_leftwards(gap: Gap) -> bool:
    left, first = gap.parse.at(gap.first - 1), gap.tokens[0]
    if left.tag == "CD" and len(gap.text) <= 3 and gap.text.islower():  # a unit
        return True
    if left.text in ("de", "von", "van", "da", "bin", "ibn"):
        return True
    if first.text[0].isupper():
        if left.text == "the" and gap.parse.at(left.i - 1).entity == "PERSON":  # "Pliny the Elder"
            return True
        is_title = left.lower.rstrip(".") in TITLES and gap.parse.at(left.i - 1).lower != "the"
        if is_title or _introduces(left, first):
            return False
        opens_sentence = left.i == 0 and (left.lower in STOP_WORDS or not left.entity)
        if left.text[:1].isupper() and not opens_sentence:
            return True
    return left.dep == "compound" and left.head >= gap.first


def _introduces(word: Token, name: Token) -> bool:
    """As in "chemist Lavoisier" or "great Lavoisier", where the name alone is the answer."""
    is_ordinary = word.text.islower() or (word.i == 0 and not word.entity and name.entity == "PERSON")
    return word.tag[:2] in ("NN", "JJ") and is_ordinary and name.text.istitle() and len(name.text) > 2
