"""Glossary lines ask for their term. They bypass the models, which know only prose."""

import math
from collections.abc import Iterator

from tutorbot.questions.drafts import Draft
from tutorbot.questions.giveaways import occurrences
from tutorbot.questions.question import Kind
from tutorbot.questions.screening import MOST_WORDS, is_clean
from tutorbot.questions.sentences import split
from tutorbot.questions.survey import Survey, phrase
from tutorbot.questions.words import STOP_WORDS, WORD
from tutorbot.sources.document import Block, BlockKind

_LONGEST_TERM = 60


def glossary_drafts(survey: Survey) -> Iterator[Draft]:
    for sentence in survey.sentences:
        block = survey.block_of(sentence)
        if block.kind is BlockKind.DEFINITION and block.bold and sentence.place == 0:
            start, end = block.bold[0]
            term, text = block.text[start:end].rstrip(": "), _opening(block)
            if WORD.search(term) and len(term) <= _LONGEST_TERM and is_clean(text) and _has_clues(text, term):
                span = start, start + len(term)
                yield Draft(survey, sentence, text, span, Kind.DEFINITION, 1.0, _score(term, survey))


def _score(term: str, survey: Survey) -> float:
    """About what a key term scores in prose, as the author picked it; more if the text uses it again."""
    return 0.5 + 0.08 * math.log(min(10, len(survey.mentions(phrase(term))) or 1))


def _opening(block: Block) -> str:
    """The term and as many whole sentences of its definition as make a short prompt."""
    first, *more = [end for _, end in split(block.text) if end > block.bold[0][1] + 1] or [len(block.text)]
    return block.text[
        : max([first, *(end for end in more[:3] if block.text.count(" ", 0, end) < MOST_WORDS / 2)])
    ]


def _has_clues(text: str, term: str) -> bool:
    if not 3 <= text.count(" ") < 2 * MOST_WORDS:
        return False
    blanked = sum(_content_words(text[start:end]) for start, end in occurrences(text, [term]))
    return _content_words(text) - blanked >= 2


def _content_words(text: str) -> int:
    return sum(word.lower() not in STOP_WORDS for word in WORD.findall(text))
