"""Which sentences are worth parsing: a small model over what the survey knows of each."""

import math
import re

from tutorbot.questions.gap import YEAR
from tutorbot.questions.model import Model
from tutorbot.questions.preferences import sentence_preferences
from tutorbot.questions.survey import Sentence, Survey

_SLICE = 1000
_PHRASINGS = {
    "names": r"\b(?:called|termed|named|known as|referred to as|the term)\b",
    "defines": r"\b(?:refers? to|defined as|means|describes|occurs when|involves|consists of)\b",
    "opens on a subject and is": r"^(?:\S+ ){1,5}(?:is|are) (?:an?|the|one)\b",
    "is a": r"\b(?:is|are) (?:an?|the)\b",
    "was a": r"\b(?:was|were) (?:an?|the)\b",
    "explains in passing": r", (?:which (?:is|are)|or|an?|the) |—|: ",
    "abbreviates": r"\([A-Z][A-Za-z]?[A-Z]\w*\)",
    "brackets": r"\(",
    "opens on a": r"^An? ",
    "opens on the": r"^The ",
    "gives examples": r"\b(?:such as|including|for example)\b",
    "hedges": r"\b(?:may|might|could|would|if|not)\b",
    "has a number": r"\d",
    "has a year": YEAR.pattern,
}
_PATTERNS = {f"sentence:{name}": re.compile(pattern) for name, pattern in _PHRASINGS.items()}


def ranked(sentences: list[Sentence], survey: Survey, model: Model) -> list[Sentence]:
    """The most promising first. Scoring goes in slices, to bound the memory that a long book takes."""
    promise: list[float] = []
    for start in range(0, len(sentences), _SLICE):
        rows = [sentence_features(sentence, survey) for sentence in sentences[start : start + _SLICE]]
        promise += model.logit(model.matrix(rows)).tolist()
    return [sentences[i] for i in sorted(range(len(sentences)), key=lambda i: -promise[i])]


def sentence_features(sentence: Sentence, survey: Survey) -> dict[str, float]:
    text, content = sentence.text, sentence.content
    new = [word for word in dict.fromkeys(content) if survey.holders[word][0] is sentence]
    new_pairs = [len(held) for pair in sentence.pairs if (held := survey.pair_holders[pair])[0] is sentence]
    opening = content[0] if content else ""
    rank = survey.summary_ranks.get(sentence.index)
    return {
        **{name: bool(pattern.search(text)) for name, pattern in _PATTERNS.items()},
        **survey.style,
        **sentence_preferences(sentence, survey),
        "sentence:words": len(sentence.stems) / 25,
        "sentence:commas": text.count(",") / 3,
        "sentence:capitals": sum(word[0].isupper() for word in text.split()[1:]) / 5,
        "sentence:place in paragraph": min(sentence.place, 8) / 4,
        "sentence:paragraph length": math.log(len(survey.block_of(sentence).text) / 500),
        "sentence:place in text": sentence.index / len(survey.sentences),
        "sentence:SumBasic": 0 if rank is None else 1 / math.log2(2 + rank),
        "sentence:word probability": sum(survey.counts[w] for w in content)
        / survey.size
        / max(1, len(content))
        * 100,
        "sentence:new words": len(new) / max(1, len(content)),
        "sentence:rarest new word": max((survey.rarity.get(word, 0) for word in new), default=0) / 5,
        "sentence:keyest new word": max(map(survey.keyness, new), default=0) / 3,
        "sentence:most repeated new word": math.log1p(max((survey.counts[w] for w in new), default=0)),
        "sentence:most repeated new pair": math.log1p(max(new_pairs, default=0)),
        "sentence:opens on a new word": opening in new,
        "sentence:keyness of opening": survey.keyness(opening) / 3,
    }
