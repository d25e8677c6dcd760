"""Semantic roles in PropBank's terms, derived from the dependency parse."""

from collections.abc import Iterator
from typing import NamedTuple

from tutorbot.questions.parsing import Parse, Token

_ROLES = {
    "nsubj": "A0",
    "csubj": "A0",
    "agent": "A0",
    "nsubjpass": "A1",
    "csubjpass": "A1",
    "dobj": "A1",
    "ccomp": "A1",
    "xcomp": "A1",
    "attr": "A2",
    "acomp": "A2",
    "oprd": "A2",
    "dative": "A2",
    "advcl": "adverbial",
    "advmod": "manner",
    "npadvmod": "time",
    "prep": "other",
}
_PREPOSITIONS = {
    **dict.fromkeys(("in", "at", "on", "within", "near", "inside", "across", "between"), "place"),
    **dict.fromkeys(("during", "after", "before", "since", "until"), "time"),
    **dict.fromkeys(("by", "with", "through", "via"), "manner"),
    **dict.fromkeys(("because", "due"), "cause"),
    **dict.fromkeys(("to", "into", "from", "as"), "A2"),
    "for": "purpose",
}
_BE = frozenset({"is", "are", "was", "were", "be", "been", "being"})


class Argument(NamedTuple):
    role: str
    head: Token
    first: int
    stop: int


def predicates(parse: Parse) -> list[Token]:
    return [t for t in parse.tokens if t.is_verb and t.dep not in ("aux", "auxpass", "amod", "compound")]


def arguments(parse: Parse) -> Iterator[Argument]:
    for verb in predicates(parse):
        yield Argument("predicate", verb, verb.i, verb.i + 1)
        for child in parse.children(verb, *_ROLES):
            yield Argument(_role(parse, verb, child), child, *parse.extent(child))


def _role(parse: Parse, verb: Token, child: Token) -> str:
    if child.dep == "nsubj" and verb.lower in _BE:
        return "A1"
    if child.dep != "prep":
        return _ROLES[child.dep]
    if any(noun.entity in ("DATE", "TIME") for noun in parse.children(child, "pobj")):
        return "time"
    return _PREPOSITIONS.get(child.lower, "other")
