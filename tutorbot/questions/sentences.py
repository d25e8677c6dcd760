"""Splits a block into sentences by rule: a whole book must be split before any of it is parsed."""

import re

from tutorbot.questions.words import word_set
from tutorbot.sources.document import Span

_STOP = re.compile(r"""[.!?][)\]"'”’]{0,3} (?=[(\["'“‘]{0,2}(\w+))""")
_LAST_WORD = re.compile(r"[\w.]*$")
_INITIALS = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]|[A-Z]")
_NEVER_LAST = word_set(
    """mr mrs ms dr prof st mt gen col lt sgt capt rev gov sen rep pres hon messrs v vs cf e.g i.e viz
    maj brig adm cmdr approx ca"""
)
_BEFORE_A_NUMBER = word_set(
    """no nos fig figs eq vol ch chap sec art p pp c b d r fl al jan feb mar apr jun jul aug sep sept oct
    nov dec"""
)
_SELDOM_LAST = word_set("jr sr inc ltd co corp bros etc al")
_OPENERS = word_set(
    """The A An In On At It Its He She They We This That These Those There His Her Their However But As If
    When While After Although Because By For Some Many Most Each Such Thus"""
)
_LONGEST_ASIDE = 200


def split(text: str) -> list[Span]:
    """The spans of the sentences of one block's text, without the spaces between them."""
    spans, start = [], 0
    for stop in _STOP.finditer(text):
        if _ends_sentence(text, start, stop):
            spans.append((start, stop.end() - 1))
            start = stop.end()
    return [*spans, (start, len(text))] if text[start:].strip() else spans


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    following = stop[1]
    if following.islower() or _inside_brackets(text, start, stop.end()):
        return False
    if stop[0][0] != ".":
        return True
    word = _LAST_WORD.findall(text[max(start, stop.start() - 12) : stop.start()])[0]
    if word.lower() in _NEVER_LAST or (word.lower() in _BEFORE_A_NUMBER and following[0].isdigit()):
        return False
    if word.isdigit() and stop.start() - start == len(word):  # a list's numbering
        return False
    if word.lower() in _SELDOM_LAST or _INITIALS.fullmatch(word):
        return following in _OPENERS and text[stop.end(1) : stop.end(1) + 1] != "."
    return True


def _inside_brackets(text: str, start: int, position: int) -> bool:
    before = text[max(start, position - _LONGEST_ASIDE) : position]
    return before.rfind("(") > before.rfind(")") and ")" in text[position : position + _LONGEST_ASIDE]
