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
from tutorbot.questions.screening import as_sentence, stands_alone
from tutorbot.questions.shortlist import ranked
from tutorbot.questions.survey import Sentence, Survey
from tutorbot.sources.document import BlockKind, Document, Span

if TYPE_CHECKING:
    from spacy.language import Language

WORTH_ASKING = 0.08  # the least importance
WORDS_PER_QUESTION = 250
SPARE_SENTENCES = 16
MOST_BATCHES = 10  # so that a threshold which nothing meets doesn't have a whole book parsed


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
        scored = score(batch, survey, nlp, models)
        drafts += [d for d in scored.drafts if d.gap_score >= threshold and d.id not in avoided]
        chosen = choose(_worth(drafts, WORTH_ASKING), count)
        if len(chosen) >= count:
            break
    # Importance runs low in some kinds of prose, all of which holds a few good questions.
    if len(chosen) < (fewest := min(count, max(2, survey.size // WORDS_PER_QUESTION))):
        chosen = choose(_worth(drafts, WORTH_ASKING / 25), fewest)
    return [draft.question(worth) for worth, draft in chosen]


def rival_gaps(
    document: Document, sentences: int, nlp: "Language", models: Models, skipped: Collection[str] = ()
) -> Pool:
    """Every fair gap, however it scores, of the document's most promising sentences."""
    survey = Survey(document)
    batch = shortlist(survey, models, set(skipped))[:sentences]
    scored = score(batch, survey, nlp, models)
    return Pool([draft.question(draft.score) for draft in scored.drafts], *scored[1:])


def usable(survey: Survey) -> list[Sentence]:
    """The sentences of prose that could be questions; one that is repeated, only once."""
    found: dict[str, Sentence] = {}
    for sentence in survey.sentences:
        kind = survey.block_of(sentence).kind
        text = as_sentence(sentence.text) if kind is BlockKind.ITEM else sentence.text
        if kind is not BlockKind.DEFINITION and stands_alone(text):
            found.setdefault(sentence.text, sentence)
    return list(found.values())


def shortlist(survey: Survey, models: Models, skipped: Collection[str]) -> list[Sentence]:
    return ranked([s for s in usable(survey) if s.text not in skipped], survey, models.shortlist)


def fair_gaps(parse: Parse) -> list[Gap]:
    return [gap for gap in candidates(parse) if is_fair(gap)] if is_self_contained(parse) else []


def score(sentences: Sequence[Sentence], survey: Survey, nlp: "Language", models: Models) -> Scored:
    placed: list[tuple[Sentence, Gap]] = []
    rows: list[dict[str, float]] = []
    for sentence, parse in zip(sentences, parse_all((s.text for s in sentences), nlp), strict=True):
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


def _worth(drafts: list[Draft], importance: float) -> list[Draft]:
    return [draft for draft in drafts if draft.score >= importance * draft.gap_score]


def _batches(sentences: list[Sentence], count: int) -> Iterator[list[Sentence]]:
    """Enough sentences to choose from, then more for as long as too few questions are good."""
    size = SPARE_SENTENCES + 2 * count + min(60, len(sentences) // 25)
    for start in range(0, len(sentences) if count > 0 else 0, size)[:MOST_BATCHES]:
        yield sentences[start : start + size]


def score_gaps(sentence: str, spans: Iterable[Span], nlp: "Language", model: Model) -> list[float]:
    """The probability that people rate each gap Good."""
    matrix = gap_matrix([(sentence, span) for span in spans], nlp, model)
    return list(model.probability(matrix).tolist())
