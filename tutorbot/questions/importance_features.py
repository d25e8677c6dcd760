"""What the importance model sees: a gap, its sentence, and how the whole document uses the term."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tutorbot.questions.gap import Gap
from tutorbot.questions.gap_features import gap_features
from tutorbot.questions.phrasing import COPULAS, is_defined, is_glossed, is_named
from tutorbot.questions.preferences import gap_preferences
from tutorbot.questions.shortlist import sentence_features
from tutorbot.questions.survey import Sentence, Survey, phrase
from tutorbot.questions.words import STOP_WORDS, stem

_MENTIONS_READ = 20
_NAMED = re.compile(r" (?:called|termed|known as|to as|term)(?: an?| the)?$")
_DEFINED = re.compile(rf"(?:is|are) (?:an?|the) |refer to |is defined |{stem('means')} ")
_OPENING = ("", " a", " an", " the")
_SUFFIX = re.compile(r"(?:tion|sion|ism|sis|ity|ment|ness|ance|ence|logy|ing|er|or|al|ic|us|um|a|in|ed)$")


def importance_features(
    gaps: Sequence[Gap], sentence: Sentence, survey: Survey
) -> Iterator[dict[str, float]]:
    """A row for each of one sentence's gaps. It includes all that the gap classifier sees."""
    shared = sentence_features(sentence, survey)
    for gap in gaps:
        yield (
            shared
            | gap_features(gap)
            | _usage(gap, sentence, survey)
            | _wording(gap, sentence, survey)
            | _phrasing(gap)
            | gap_preferences(gap, sentence, survey)
        )


def _usage(gap: Gap, sentence: Sentence, survey: Survey) -> dict[str, float]:
    """How often, where and in what company the whole term occurs."""
    term = phrase(gap.text)
    mentions = survey.mentions(term) or [sentence]
    read = mentions[:_MENTIONS_READ]
    sides = [mention.line.partition(term)[::2] for mention in read]
    lefts = [left.rpartition(" ")[2] for left, _ in sides]
    rights = [right.partition(" ")[0] for _, right in sides]
    earlier = sum(mention.index < sentence.index for mention in read)
    nearby = [s for s in survey.sentences[max(0, sentence.index - 3) : sentence.index + 6] if term in s.line]
    counts = [len(survey.holders[word]) or 1 for word in gap.content] or [1]
    return {
        "usage:mentions": math.log(len(mentions)),
        "usage:share of sentences": len(mentions) / len(survey.sentences) * 10,
        "usage:first mention": earlier == 0,
        "usage:earlier mentions": math.log1p(earlier),
        "usage:first seen at": mentions[0].index / len(survey.sentences),
        "usage:spread": (mentions[-1].index - mentions[0].index) / len(survey.sentences),
        "usage:just before": sum(s.index < sentence.index for s in nearby) / 2,
        "usage:just after": sum(s.index > sentence.index for s in nearby) / 2,
        "usage:as an opening": math.log1p(sum(left in _OPENING for left, _ in sides)),
        "usage:named somewhere": any(_NAMED.search(left[-20:]) for left, _ in sides),
        "usage:defined somewhere": any(left in _OPENING and _DEFINED.match(right) for left, right in sides),
        "usage:after a word": _share_of_words(lefts),
        "usage:before a word": _share_of_words(rights),
        "usage:after the": lefts.count("the") / len(read),
        "usage:before of": rights.count("of") / len(read),
        "usage:part of a longer term": max(_commonest_word(lefts), _commonest_word(rights)) / len(read),
        "usage:share of its first word": len(mentions) / counts[0],
        "usage:share of its last word": len(mentions) / counts[-1],
    }


def _share_of_words(neighbours: list[str]) -> float:
    return sum(word.isalnum() and word not in STOP_WORDS for word in neighbours) / len(neighbours)


def _commonest_word(neighbours: list[str]) -> int:
    return max(Counter(w for w in neighbours if w.isalnum() and w not in STOP_WORDS).values(), default=0)


def _wording(gap: Gap, sentence: Sentence, survey: Survey) -> dict[str, float]:
    """The term's words, one by one, against the document and general English."""
    words = gap.content or [""]
    keyness = [survey.keyness(word) for word in words]
    suffix = _SUFFIX.search(gap.head.lower.removesuffix("s") if gap.head.tag == "NNS" else gap.head.lower)
    return {
        "wording:keyest word": max(keyness) / 3,
        "wording:least key word": min(keyness) / 3,
        "wording:keyer words outside": sum(survey.keyness(w) > max(keyness) for w in sentence.content) / 5,
        "wording:count of first word": math.log1p(survey.counts[words[0]]),
        "wording:count of last word": math.log1p(survey.counts[words[-1]]),
        "wording:has a new word": any(survey.holders[word][:1] == [sentence] for word in words),
        "wording:characters": len(gap.text) / 20,
        "wording:lower case elsewhere": not gap.text.islower() and gap.words[0].lower in survey.spellings,
        f"wording:ends in {suffix[0] if suffix else 'other'}": 1,
        f"wording:entity {gap.head.entity or 'none'}": 1,
    }


def _phrasing(gap: Gap) -> dict[str, float]:
    parse, head = gap.parse, gap.head
    governor = parse.tokens[head.head]
    article = parse.at(gap.first - 1).lower
    return {
        "phrasing:named": is_named(gap),
        "phrasing:defined": is_defined(gap),
        "phrasing:glossed": is_glossed(gap),
        "phrasing:abbreviated": bool(gap.abbreviation),
        "phrasing:has an apposition": bool(parse.children(head, "appos")),
        "phrasing:has a relative clause": bool(parse.children(head, "relcl", "acl")),
        "phrasing:governed by the main verb": governor is parse.root,
        "phrasing:governed by be": governor.lower in COPULAS,
        "phrasing:after a": article in ("a", "an"),
        "phrasing:after the": article == "the",
        "phrasing:words before": min(gap.first, 30) / 15,
        "phrasing:words after": min(len(parse.tokens) - gap.stop, 30) / 15,
        f"phrasing:main verb {parse.root.tag}": 1,
        f"phrasing:follows {_closed_class(gap.before.lower)}": 1,
        f"phrasing:precedes {_closed_class(gap.after.lower)}": 1,
        f"phrasing:next but one {_closed_class(parse.at(gap.after.i + 1).lower)}": 1,
    }


def _closed_class(word: str) -> str:
    return "a word" if word.isalnum() and word not in STOP_WORDS else word or "nothing"
