"""Candidate gaps, after Becker et al.: each predicate, and the noun and adjective phrases of its arguments.

Phrases are cut tight: whole terms without their determiners, short enough to type.
"""

from collections.abc import Iterator

from tutorbot.questions.gap import Gap
from tutorbot.questions.parsing import Parse, Token
from tutorbot.questions.roles import arguments
from tutorbot.questions.words import STOP_WORDS

MOST_WORDS, MOST_CHARACTERS = 5, 45
NAMING = frozenset({"called", "termed", "named", "dubbed"})

_MODIFIERS = frozenset({"compound", "amod", "nmod"})
_QUANTIFIERS = frozenset(
    [
        "various",
        "certain",
        "numerous",
        "multiple",
        "different",
        "particular",
        "specific",
        "entire",
        "additional",
        "similar",
    ]
)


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
    gaps = {(gap.first, gap.stop): gap for gap in (Gap.trimmed(parse, *bounds) for bounds in ranges)}
    return [gap for _, gap in sorted(gaps.items()) if _is_typable(gap) and _is_whole(gap)]


def _phrases(parse: Parse, head: Token) -> Iterator[tuple[int, int]]:
    stop = head.i + 1
    if head.tag == "CD":
        yield head.i, stop
    elif head.dep not in _MODIFIERS and (
        head.is_noun or head.tag in ("JJ", "FW", "VBG") or parse.at(head.i - 1).lower in NAMING
    ):
        label = parse.at(stop)
        stop += label.head == head.i and label.dep in ("nummod", "appos") and len(label.text) <= 3
        for first in _starts(parse, head):
            yield first, stop
            if parse.at(stop).lower == "of":
                for noun in parse.children(parse.at(stop), "pobj"):
                    yield first, noun.i + 1


def _starts(parse: Parse, head: Token) -> Iterator[int]:
    """Where the phrase can begin: at its head, then at each modifier further left."""
    i = head.i
    yield i
    while (token := parse.at(i - 1)).text and token.i < token.head <= head.i + 1:
        joined = "-" in (token.text, parse.at(i).text) and token.end == parse.at(i).start
        eponym = token.tag == "POS" or (token.dep == "poss" and token.text[0].isupper() and token.is_noun)
        if not (joined or eponym or token.dep in _MODIFIERS):
            return
        i -= 1
        yield i - 1 if token.tag == "POS" else i


def _is_typable(gap: Gap) -> bool:
    first, last = gap.words[0], gap.words[-1]
    return (
        gap.text.count(" ") < MOST_WORDS
        and 1 < len(gap.text) <= MOST_CHARACTERS
        and bool(gap.content)
        and not any(token.text in ',;:()[]"“”—/' for token in gap.tokens)
        and (first.lower not in STOP_WORDS | _QUANTIFIERS or gap.parse.at(first.i + 1).text == "-")
        and (last.lower not in STOP_WORDS or last.text == "I")
    )


def _is_whole(gap: Gap) -> bool:
    """The gap cuts no word, name or compound noun in two."""
    parse, (start, end) = gap.parse, gap.span
    if parse.text[start - 1 : start] not in " (\"“‘'—" or parse.text[end : end + 1] not in " ,.;:)\"”’'—":
        return False
    left, right = parse.at(gap.first - 1), parse.at(gap.stop)
    if right.is_word and right.start == gap.tokens[-1].end and right.tag != "POS":
        return False
    starts_name, ends_name = gap.text[0].isupper() and gap.first > 0, gap.words[-1].text[0].isupper()
    if starts_name and left.text[:1].isupper() and left.lower not in STOP_WORDS and (left.i or left.entity):
        return False
    if ends_name and right.text[:1].isupper():
        return False
    if left.dep == "compound" and left.head >= gap.first and not (starts_name and left.text.islower()):
        return False
    return gap.head.dep != "compound" or gap.head.tag == "CD"
