"""Rules that need the parse: a question must stand alone and have one fair answer."""

import re

from rapidfuzz.distance import Prefix

from tutorbot.questions.gap import Gap
from tutorbot.questions.importance_features import is_named
from tutorbot.questions.parsing import Parse, Token
from tutorbot.questions.question import Kind
from tutorbot.questions.words import STOP_WORDS, WORD, stem

_FINITE = frozenset({"VBZ", "VBP", "VBD", "MD"})
_SINGULAR = frozenset({"he", "him", "his", "she", "her"})
_PLURAL = frozenset({"they", "them", "their"})
_EXAMPLE = re.compile(
    r"\b(?:such as|including|like|e\.g\.|for (?:example|instance)|notably|especially|among them"
    r"|examples? (?:of [^,;]{1,60} )?(?:is|are|includes?)|includes?|included)[,:]?(?: an?| the)? [\"“]?$",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"\b(?:two|three|four|five|six|seven|both|either)\b", re.IGNORECASE)
_OPEN_ENDED = re.compile(r"\b(?:etc|and so on|(?:and|or|among) (?:many )?others?)\b")
_CITATION = re.compile(r"[\w.&’' -]{0,30}(?:et al|\((?:1[89]|20)\d\d[a-z]?[),;])")
_VAGUE = frozenset(
    map(
        stem,
        [
            "thing",
            "way",
            "example",
            "kind",
            "type",
            "sort",
            "form",
            "part",
            "number",
            "amount",
            "variety",
            "range",
            "lot",
            "time",
            "case",
            "fact",
            "use",
            "result",
            "reason",
            "idea",
            "term",
            "name",
            "word",
            "people",
            "person",
            "individual",
            "aspect",
            "factor",
            "area",
            "process",
            "level",
            "point",
            "issue",
            "problem",
            "question",
            "role",
            "purpose",
            "difference",
            "today",
            "year",
            "day",
            "place",
            "end",
            "group",
            "set",
            "series",
            "member",
            "study",
            "researcher",
            "scientist",
            "other",
            "majority",
            "addition",
            "order",
            "instance",
            "method",
            "approach",
            "feature",
        ],
    )
)


def is_self_contained(parse: Parse) -> bool:
    """A statement with a subject, in which every pronoun has something to refer to."""
    root = parse.root
    finite = any(token.tag in _FINITE for token in (root, *parse.children(root, "aux", "auxpass")))
    has_subject = bool(parse.children(root, "nsubj", "nsubjpass", "csubj", "expl"))
    return finite and has_subject and not any(_points_outside(parse, token) for token in parse.tokens)


def _points_outside(parse: Parse, token: Token) -> bool:
    word = token.lower
    if word in _SINGULAR or word in _PLURAL or word in ("it", "its"):
        # A possessive may run ahead of its owner: "In his essay, Mill ...".
        reach = parse.root.i if token.tag == "PRP$" and token.i < parse.root.i else token.i
        nouns = [t for t in parse.tokens[:reach] if t.is_noun and t.i != token.head and t.entity != "DATE"]
        if token.dep.startswith("nsubj") and token.head == parse.root.i:
            nouns = [noun for noun in nouns if noun.dep.startswith("nsubj")]
        if word in _SINGULAR:
            return not any(noun.tag == "NNP" or noun.dep.startswith("nsubj") for noun in nouns)
        if word in _PLURAL:
            return not any(noun.tag.endswith("S") or noun.dep in ("conj", "nsubj") for noun in nouns)
        return not nouns
    if word in ("this", "these", "those") or (
        word == "such" and parse.at(token.i + 1).lower not in ("as", "that")
    ):
        if word == "those" and token.dep != "det":
            return False
        earlier = parse.tokens[: token.i]
        noun = stem(parse.tokens[token.head].lower)
        restated = token.dep != "nsubj" and any(stem(t.lower) == noun for t in earlier)
        new_clause = parse.root.i < token.i and any(t.text == ";" for t in earlier)
        return not (
            restated
            or new_clause
            or any(t.lower == "as" for t in parse.tokens[token.i : token.i + 4] if word == "such")
        )
    return False


def is_fair(gap: Gap) -> bool:
    return not (_is_aside(gap) or _is_one_of_many(gap) or _is_vague(gap) or _is_on_show(gap))


def _is_aside(gap: Gap) -> bool:
    """Brackets hold citations, conversions and glosses."""
    return gap.in_brackets or (gap.kind is Kind.NAME and bool(_CITATION.match(gap.parse.text, gap.span[1])))


def _is_one_of_many(gap: Gap) -> bool:
    """A member of an open list, or an example, for which another would do as well."""
    parse, head = gap.parse, gap.head
    if head.dep in ("amod", "nummod", "poss", "nmod"):
        head = parse.tokens[head.head]
    members = parse.conjuncts(head)
    opening = parse.text[: parse.tokens[parse.extent(members[0])[0]].start]
    if _EXAMPLE.search(opening[-90:]):
        return True
    if len(members) > 1 and _OPEN_ENDED.search(parse.text, gap.span[1]):
        return True
    in_series = len(members) > 2 or (gap.before.text == gap.after.text == "," and head.dep == "conj")
    return in_series and not is_named(gap) and not _COUNTED.search(opening)


def _is_vague(gap: Gap) -> bool:
    return all(word in _VAGUE for word in gap.content)


def _is_on_show(gap: Gap) -> bool:
    """Once the answer's repeats are blanked, each of its words, or a close relative, still shows."""
    parse, (start, end) = gap.parse, gap.span
    rest = re.sub(re.escape(gap.text), " ", f"{parse.text[:start]} {parse.text[end:]}", flags=re.IGNORECASE)
    shown = {stem(word) for word in WORD.findall(rest) if word.lower() not in STOP_WORDS}
    if len(gap.content) == 1:
        shown.discard(gap.content[0])  # an inflection is blanked with the answer
    return all(any(_related(word, other) for other in shown) for word in gap.content)


def _related(one: str, other: str) -> bool:
    """As "photosynthesis" and "photosynthetic" are."""
    if one[:4] != other[:4]:
        return False
    shared = Prefix.similarity(one, other)
    return one == other or (not one.isdigit() and shared >= max(5, 0.75 * min(len(one), len(other))))
