"""Document to questions: survey the whole text, parse a shortlist, score its gaps and choose a set."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tutorbot.questions.candidates import candidates
from tutorbot.questions.choosing import choose
from tutorbot.questions.coherence import is_self_contained
from tutorbot.questions.drafts import Draft
from tutorbot.questions.fairness import is_fair
from tutorbot.questions.gap import Gap
from tutorbot.questions.glossary import glossary_drafts
from tutorbot.questions.importance_features import importance_features
from tutorbot.questions.matrices import gap_matrix
from tutorbot.questions.model import Array, Model, Models
from tutorbot.questions.parsing import Parse, parse_all
from tutorbot.questions.question import Question
from tutorbot.questions.screening import stands_alone
from tutorbot.questions.shortlist import ranked
from tutorbot.questions.survey import Sentence, Survey
from tutorbot.sources.document import BlockKind, Document, Span

if TYPE_CHECKING:
    from spacy.language import Language

LEAST_IMPORTANCE = 0.02


class Scored(NamedTuple):
    """Drafts, with a row for each in the two models' matrices."""

    drafts: list[Draft]
    gap_matrix: Array
    importance_matrix: Array


class Pool(NamedTuple):
    """Questions to be rated, a sentence's rivals together, with a row for each in the two matrices."""

    questions: list[Question]
    gap_matrix: Array
    importance_matrix: Array


def make_questions(
    document: Document,
    count: int,
    nlp: "Language",
    models: Models,
    *,
    threshold: float,
    avoid: Collection[str] = (),
    hidden: Collection[str] = (),
    taken: Collection[str] = (),
) -> list[Question]:
    """Up to `count` questions, best first; fewer if fewer are good.

    `threshold` is the least gap score. `avoid` holds question ids; `hidden` and `taken` hold sentences.
    """
    survey, avoided, skipped = Survey(document), set(avoid), {*hidden, *taken}
    drafts = [d for d in glossary_drafts(survey) if d.sentence not in skipped and d.id not in avoided]
    chosen = choose(drafts, count)
    for batch in _batches(shortlist(survey, models, skipped), count):
        parses = parse_all((sentence.text for sentence in batch), nlp)
        drafts += [d for d in good(score(batch, parses, survey, models), threshold) if d.id not in avoided]
        chosen = choose(drafts, count)
        if len(chosen) >= count:
            break
    return [draft.question(worth) for worth, draft in chosen]


def rival_gaps(
    document: Document, sentences: int, nlp: "Language", models: Models, skipped: Collection[str] = ()
) -> Pool:
    """Every fair gap, however it scores, of the document's most promising sentences."""
    survey = Survey(document)
    batch = shortlist(survey, models, set(skipped))[:sentences]
    scored = score(batch, parse_all((sentence.text for sentence in batch), nlp), survey, models)
    return Pool([draft.question(draft.score) for draft in scored.drafts], *scored[1:])


def usable(survey: Survey) -> list[Sentence]:
    prose = (s for s in survey.sentences if survey.block_of(s).kind is not BlockKind.DEFINITION)
    return [sentence for sentence in prose if stands_alone(sentence.text)]


def shortlist(survey: Survey, models: Models, skipped: Collection[str]) -> list[Sentence]:
    sentences = [sentence for sentence in usable(survey) if sentence.text not in skipped]
    return [sentence for _, sentence in ranked(sentences, survey, models.shortlist)]


def fair_gaps(parse: Parse) -> list[Gap]:
    return [gap for gap in candidates(parse) if is_fair(gap)] if is_self_contained(parse) else []


def score(sentences: Sequence[Sentence], parses: Sequence[Parse], survey: Survey, models: Models) -> Scored:
    placed: list[tuple[Sentence, Gap]] = []
    rows: list[dict[str, float]] = []
    for sentence, parse in zip(sentences, parses, strict=True):
        gaps = fair_gaps(parse)
        placed += [(sentence, gap) for gap in gaps]
        rows += importance_features(gaps, sentence, survey)
    matrices = models.gap.matrix(rows), models.importance.matrix(rows)
    answerable = models.gap.probability(matrices[0]).tolist()
    important = models.importance.probability(matrices[1]).tolist()
    drafts = [
        Draft(survey, sentence, sentence.text, gap.span, gap.kind, p, p * worth, gap.is_person)
        for (sentence, gap), p, worth in zip(placed, answerable, important, strict=True)
    ]
    return Scored(drafts, *matrices)


def good(scored: Scored, threshold: float) -> list[Draft]:
    return [
        d for d in scored.drafts if d.gap_score >= threshold and d.score >= LEAST_IMPORTANCE * d.gap_score
    ]


def _batches(sentences: list[Sentence], count: int) -> Iterator[list[Sentence]]:
    """Enough sentences to choose from, then more for as long as too few questions are good."""
    size = 30 + 2 * count
    for start in range(0, len(sentences) if count > 0 else 0, size):
        yield sentences[start : start + size]


def score_gaps(sentence: str, spans: Iterable[Span], nlp: "Language", model: Model) -> list[float]:
    """The probability that people rate each gap Good."""
    matrix = gap_matrix([(sentence, span) for span in spans], nlp, model)
    return list(model.probability(matrix).tolist())
