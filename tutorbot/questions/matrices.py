"""Feature matrices for gaps that someone else chose: rated ones, or a caller's own."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from typing import TYPE_CHECKING

from tutorbot.errors import TutorError
from tutorbot.questions.gap import Gap
from tutorbot.questions.gap_features import gap_features
from tutorbot.questions.importance_features import importance_features
from tutorbot.questions.model import Array, Model
from tutorbot.questions.parsing import parse_all
from tutorbot.questions.survey import Sentence, Survey
from tutorbot.sources.document import Block, Document, Span

if TYPE_CHECKING:
    from spacy.language import Language

LONGEST_SENTENCE = 5000

Placed = tuple[str, Span]  # a sentence and a gap in it


def gap_matrix(placed: Sequence[Placed], nlp: "Language", model: Model) -> Array:
    return model.matrix([gap_features(gap) for gap in parse_gaps(placed, nlp)])


def importance_matrix(document: Document, placed: Sequence[Placed], nlp: "Language", model: Model) -> Array:
    """A sentence may have been cut otherwise when it was rated; one that is missing counts as the last."""
    gaps = parse_gaps(placed, nlp)
    missing = dict.fromkeys(Block(text) for text, _ in placed if text not in document.text)
    survey = Survey(replace(document, blocks=(*document.blocks, *missing)))
    known = {sentence.text: sentence for sentence in reversed(survey.sentences)}

    def nearest(text: str) -> Sentence:
        overlapping = (s for s in survey.sentences if s.text in text or text in s.text)
        return known.get(text) or next(overlapping, survey.sentences[-1])

    return model.matrix(
        [row for gap in gaps for row in importance_features([gap], nearest(gap.parse.text), survey)]
    )


def parse_gaps(placed: Sequence[Placed], nlp: "Language") -> list[Gap]:
    """Each sentence is parsed once, however many gaps it has."""
    for sentence, span in placed:
        _check(sentence, span)
    sentences = list(dict.fromkeys(sentence for sentence, _ in placed))
    parses = dict(zip(sentences, parse_all(sentences, nlp), strict=True))
    return [Gap.covering(parses[sentence], span) for sentence, span in placed]


def _check(sentence: str, span: Span) -> None:
    if len(sentence) > LONGEST_SENTENCE:
        raise TutorError(f"A sentence can have at most {LONGEST_SENTENCE:,} characters.")
    if any("\ud800" <= character <= "\udfff" for character in sentence):
        raise TutorError("A sentence holds characters that are not valid Unicode.")
    if not (isinstance(span, Sequence) and len(span) == 2 and all(isinstance(n, Integral) for n in span)):
        raise TutorError(f"A gap is a pair of character offsets, not {span!r}.")
    start, end = span
    if not (0 <= start < end <= len(sentence) and sentence[start:end].strip()):
        raise TutorError(
            f"The gap ({start}, {end}) covers no text in a sentence of {len(sentence)} characters."
        )
