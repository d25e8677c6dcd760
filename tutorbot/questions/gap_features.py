"""What the gap classifier sees: the sentence and the gap, nothing of the document.

A feature's name begins with its family. The first five families are those of Becker et al.; the rest answer
their error analysis.
"""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from tutorbot.questions import fairness
from tutorbot.questions.gap import AMOUNTS, PLACES, YEAR, Gap
from tutorbot.questions.parsing import Parse
from tutorbot.questions.question import Kind
from tutorbot.questions.rarity import zipf
from tutorbot.questions.roles import Argument, arguments
from tutorbot.questions.words import ARTICLES, STOP_WORDS, stem

PAPER_FAMILIES = ("count", "lexical", "syntax", "role", "entity")

_ENTITY_TYPES = {"PERSON": "person", "ORG": "organisation", **dict.fromkeys(PLACES, "place")}


class _Whole(NamedTuple):
    """What all the gaps of a sentence share."""

    arguments: list[Argument]
    stems: Counter[str]
    zipfs: list[float]  # by token


@lru_cache(maxsize=8)
def _whole(parse: Parse) -> _Whole:
    return _Whole(
        list(arguments(parse)),
        Counter(stem(token.lower) for token in parse.words),
        [zipf(token.lower) if token.is_word else 7.0 for token in parse.tokens],
    )


def gap_features(gap: Gap) -> dict[str, float]:
    papers = _count(gap) | _lexical(gap) | _syntax(gap) | _role(gap) | _entity(gap)
    ours = _rarity(gap) | _shape(gap) | _guess(gap) | _boundary(gap) | _coordination(gap) | _fairness(gap)
    return papers | ours | _kinds(gap)


def _kinds(gap: Gap) -> dict[str, float]:
    """Plain descriptions of a gap, by which a learner's ratings can teach a dislike of one kind."""
    head = gap.head
    return {
        f"kind:{gap.kind}": 1,
        "kind:year": bool(YEAR.search(gap.text)),
        "kind:person": gap.is_person,
        "kind:place": head.entity in PLACES,
        "kind:organisation": head.entity == "ORG",
        "kind:verb": head.is_verb,
        "kind:adjective": head.tag.startswith("JJ"),
        "kind:acronym": gap.text.removesuffix("s").isupper(),
        "kind:several words": " " in gap.text,
        "kind:opens the sentence": gap.before.i < 0,
    }


def _count(gap: Gap) -> dict[str, float]:
    size, total = len(gap.words), max(1, len(gap.parse.words))
    own = Counter(stem(token.lower) for token in gap.words)
    shared = sum(_whole(gap.parse).stems[word] > count for word, count in own.items())
    return {
        "count:answer tokens": min(size, 15) / 5,
        "count:sentence tokens": min(total, 60) / 25,
        "count:answer share": size / total,
        "count:shared tokens": min(shared, 4) / 2,
        "count:shared share": shared / size,
    }


def _lexical(gap: Gap) -> dict[str, float]:
    words, share = gap.words, 1 / len(gap.words)
    return {
        "lexical:pronouns": share * sum(t.tag in ("PRP", "PRP$", "WP", "WDT") for t in words),
        "lexical:abbreviations": share * sum(len(t.text) > 1 and t.text.isupper() for t in words),
        "lexical:capitalised": share * sum(t.text[0].isupper() and t.i > 0 for t in words),
        "lexical:stop words": share * sum(t.lower in STOP_WORDS for t in words),
        "lexical:digits": share * sum(t.text[0].isdigit() for t in words),
        "lexical:in quotes": gap.parse.at(gap.first - 1).tag == "``",
    }


def _syntax(gap: Gap) -> dict[str, float]:
    parse = gap.parse
    return {
        "syntax:depth": min(8, sum(1 for _ in parse.ancestors(gap.head))) / 4,
        "syntax:before the verb": gap.stop <= parse.root.i,
        f"syntax:after {parse.at(gap.first - 1).tag}": 1,
        f"syntax:before {parse.at(gap.stop).tag}": 1,
        **{f"syntax:holds {token.tag}": 1 for token in gap.tokens},
    }


def _role(gap: Gap) -> dict[str, float]:
    found = _whole(gap.parse).arguments
    covering = [a for a in found if a.first <= gap.first and gap.stop <= a.stop]
    features: dict[str, float] = {f"role:inside {a.role}": 1 for a in covering}
    features |= {f"role:holds {a.role}": 1 for a in found if gap.first <= a.first and a.stop <= gap.stop}
    if covering:
        closest = min(covering, key=lambda a: a.stop - a.first)
        features[f"role:closest {closest.role}"] = 1
        features["role:depth"] = (
            min(6, sum(closest.first <= t.i < closest.stop for t in gap.parse.ancestors(gap.head))) / 3
        )
    return features


def _entity(gap: Gap) -> dict[str, float]:
    named = [entity for entity in gap.parse.entities if entity.label not in AMOUNTS]
    return {
        "entity:density": sum(bool(token.entity) for token in gap.words) / len(gap.words),
        "entity:in answer": min(3, len(gap.entities)) / 2,
        "entity:in sentence": min(8, len(named)) / 4,
        **{f"entity:holds {_ENTITY_TYPES.get(e.label, 'other')}": 1 for e in gap.entities},
    }


def _rarity(gap: Gap) -> dict[str, float]:
    zipfs = _whole(gap.parse).zipfs
    own = [zipfs[token.i] for token in gap.words]
    root = gap.head.lower.removesuffix("s") if gap.head.tag == "NNS" else gap.head.lower
    return {
        "rarity:rarest word": (5 - min(own)) / 2,
        "rarity:commonest word": (5 - max(own)) / 2,
        "rarity:first word": (5 - own[0]) / 2,
        "rarity:head": (5 - zipfs[gap.head.i]) / 2,
        "rarity:only common words": max(0, min(own) - 4.5),
        "rarity:rarer words outside": math.log1p(sum(other < min(own) for other in zipfs)) / 2,
        "rarity:bits to recall": min(30, sum(7.5 - value for value in own)) / 10,
        "rarity:head is also a verb": (zipf(root.removesuffix("e") + "ed") - 1) / 3,
        "rarity:head has a plural": (zipf(root + "s") - zipf(root)) / 2,
        "rarity:head owns things": (zipf(root + "'s") - zipf(root)) / 2,
    }


def _shape(gap: Gap) -> dict[str, float]:
    words = gap.words
    return {
        "shape:log characters": math.log(len(gap.text)),
        "shape:log words": math.log(gap.text.count(" ") + 1),
        f"shape:{min(len(words), 7)} words": 1,
        f"shape:{min(len(gap.content), 5)} content words": 1,
        f"shape:opens on {words[0].tag[:2]}": 1,
        f"shape:ends on {words[-1].tag[:2]}": 1,
        "shape:adjectives": min(3, sum(word.tag.startswith("JJ") for word in words)) / 2,
        "shape:proper nouns": min(3, sum(word.tag.startswith("NNP") for word in words)) / 2,
    }


def _fairness(gap: Gap) -> dict[str, float]:
    return {
        "fairness:aside": fairness.is_aside(gap),
        "fairness:vague": fairness.is_vague(gap),
        "fairness:one of many": fairness.is_one_of_many(gap),
        "fairness:on show": fairness.is_on_show(gap),
    }


def _guess(gap: Gap) -> dict[str, float]:
    """A blank is easy to guess when it repeats the sentence, or is a common word bound to its neighbours."""
    whole, parse = _whole(gap.parse), gap.parse
    shown = sum(whole.stems[word] > gap.content.count(word) for word in gap.content)
    common = max(0, whole.zipfs[gap.head.i] - 4)
    return {
        "guess:content on show": shown / max(1, len(gap.content)),
        "guess:head on show": whole.stems[stem(gap.head.lower)] > 1,
        "guess:common before of": common * (gap.after.lower == "of"),
        "guess:common verb": common * gap.head.is_verb,
        "guess:verb before particle": gap.head.is_verb and gap.after.tag in ("IN", "RP", "TO"),
        "guess:governor rarity": (5 - whole.zipfs[gap.head.head]) / 2,
        "guess:clues": math.log1p(sum(z < 4.5 for z in whole.zipfs[: gap.first] + whole.zipfs[gap.stop :]))
        / 2,
        "guess:position": gap.first / len(parse.tokens),
    }


def _boundary(gap: Gap) -> dict[str, float]:
    parse, head = gap.parse, gap.head
    first, stop = parse.extent(head)
    left = parse.at(gap.first - 1)
    return {
        f"boundary:as {head.dep}": 1,
        f"boundary:head {head.tag[:3]}": 1,
        "boundary:is an entity": any(
            e.stop == gap.stop and 0 <= gap.first - e.first <= 1 for e in gap.entities
        ),
        "boundary:cuts an entity": any(e.stop > gap.stop or e.first < gap.first - 1 for e in gap.entities),
        "boundary:ends its phrase": stop <= gap.stop,
        "boundary:starts its phrase": first >= gap.first - (left.lower in ARTICLES),
        "boundary:leaves a modifier": left.dep in ("amod", "compound", "nummod", "poss"),
        "boundary:before of": gap.after.lower == "of",
        "boundary:after of": gap.before.lower == "of",
        "boundary:holds a clause": any(t.is_verb and t.dep != "amod" for t in gap.tokens if t is not head),
    }


def _coordination(gap: Gap) -> dict[str, float]:
    others = [t for t in gap.parse.conjuncts(gap.head) if not gap.first <= t.i < gap.stop]
    return {
        "coordination:one of two": len(others) == 1,
        "coordination:one of many": len(others) > 1,
        "coordination:holds a list": any(
            token.dep == "conj" for token in gap.tokens if token is not gap.head
        ),
        "coordination:a name in a list": bool(others) and gap.kind is Kind.NAME,
    }
