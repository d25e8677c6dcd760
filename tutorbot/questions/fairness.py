"""Whether a gap has one fair answer, which the rest of its sentence neither shows nor leaves open."""

import re
from collections import defaultdict
from functools import lru_cache

from rapidfuzz.distance import Prefix

from tutorbot.questions.gap import Gap
from tutorbot.questions.parsing import Parse
from tutorbot.questions.phrasing import is_named
from tutorbot.questions.question import Kind
from tutorbot.questions.words import stem, stems, word_set

_EXAMPLE = re.compile(
    r"\b(?:such as|includ(?:ing|es?|ed)|like|e\.g\.|for (?:example|instance)|notably|especially|among them"
    r"|examples? (?:of [^,;]{1,60} )?(?:is|are))[,:]?(?: an?| the)? [\"“]?$",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"\b(?:two|three|four|five|six|seven)\b", re.IGNORECASE)
_OPEN_ENDED = re.compile(r"\b(?:etc|and so on|(?:and|or|among) (?:many )?others?)\b")
_CITATION = re.compile(r"(?:(?:[A-Z][\w.’'-]*|and|&),? ){1,5}(?:et al\b|\((?:1[89]|20)\d\d[a-z]?[),;])")
_ASIDE = re.compile(r" \([^()]*\)")
_MEMBER = r"(?!an? |which |who |or |and )(?:[\w'’.-]+ ){0,3}[\w'’-]+"
_LIST_FOLLOWS = re.compile(rf"((?:, {_MEMBER})*),? (?:and|or) ")
_LIST_PRECEDES = re.compile(rf", {_MEMBER},? (?:and|or) (?:the )?$")
_REPORTING = word_set("said says told tells reports reported assured commented remarked")
_EMPTY_HEADS = frozenset(
    stems("thing way example kind type sort lot instance aspect variety question exception")
)
_VAGUE = _EMPTY_HEADS | frozenset(
    stems(
        """form part number amount range time case fact use result reason idea term name word people person
        individual factor area process level point issue problem role purpose difference today year day place
        end group set series member study researcher scientist majority addition order method approach feature
        important main major large small new common general first second third last good great high low"""
    )
)


def is_fair(gap: Gap) -> bool:
    return not any(fault(gap) for fault in (is_aside, is_attribution, is_vague, is_one_of_many, is_on_show))


def is_attribution(gap: Gap) -> bool:
    """Who reported a thing, or to whom and where it was said."""
    if gap.kind is not Kind.NAME and not gap.text.isupper():
        return False
    if gap.before.lower == "to" and gap.parse.at(gap.before.i - 1).lower == "according":
        return True
    verb = next((token for token in gap.parse.ancestors(gap.head) if token.is_verb), gap.head)
    quoted = gap.head.dep == "dobj" and verb.lower != "told"
    return verb.lower in _REPORTING and not quoted and not gap.parse.children(verb, "auxpass")


def is_aside(gap: Gap) -> bool:
    """Part of a citation, or of the conversions and glosses that brackets hold."""
    return gap.in_brackets or bool(_CITATION.match(gap.parse.text, gap.span[0]))


def is_vague(gap: Gap) -> bool:
    return all(word in _VAGUE for word in gap.content) or (
        stem(gap.head.lower) in _EMPTY_HEADS and gap.head.text.islower() and not is_named(gap)
    )


def is_one_of_many(gap: Gap) -> bool:
    """A member of an open list, or an example, for which another would do as well."""
    parse, head = gap.parse, gap.head
    if head.dep in ("amod", "nummod", "poss", "nmod"):
        head = parse.tokens[head.head]
    members = parse.conjuncts(head)
    opening = parse.text[: parse.tokens[parse.extent(members[0])[0]].start]
    if _EXAMPLE.search(opening[-90:]) or (len(members) > 1 and _OPEN_ENDED.search(parse.text, gap.span[1])):
        return True
    return (len(members) > 2 or _looks_listed(gap)) and not is_named(gap) and not _COUNTED.search(opening)


def _looks_listed(gap: Gap) -> bool:
    """The parser often reads a list's members as appositions, so its commas are checked too."""
    text, (start, end) = gap.parse.text, gap.span
    if gap.before.lower in ("and", "or"):
        return gap.after.tag in (".", ",", ":") and bool(_LIST_PRECEDES.search(text[:start][-70:]))
    rest = _LIST_FOLLOWS.match(_ASIDE.sub("", text[end:]))
    return rest is not None and (gap.before.text == "," or rest[1].count(",") > (gap.head.dep == "pobj"))


def is_on_show(gap: Gap) -> bool:
    """Even with its repeats blanked, each word of the answer, or a close relative, still shows."""
    line, families = _stems_of(gap.parse)
    blanks = len(re.findall(f"(?<= ){re.escape(' '.join(stems(gap.text)))}(?= )", line))
    return all(
        sum(_related(word, other) for other in families[word[:4]]) > blanks * gap.content.count(word)
        for word in gap.content
    )


@lru_cache(maxsize=8)
def _stems_of(parse: Parse) -> tuple[str, defaultdict[str, list[str]]]:
    found, families = stems(parse.text), defaultdict(list)
    for word in found:
        families[word[:4]].append(word)
    return f" {' '.join(found)} ", families


def _related(one: str, other: str) -> bool:
    """As "photosynthesis" and "photosynthetic" are."""
    least = max(5, 0.75 * min(len(one), len(other)))
    return one == other or (not one.isdigit() and Prefix.similarity(one, other) >= least)
