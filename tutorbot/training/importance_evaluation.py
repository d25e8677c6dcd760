"""Do the questions ask what authors and readers care about, in books and articles that no model saw?

Each fold holds out one book and a share of the articles, refits the importance and shortlist models on the
rest, and makes questions exactly as the product does.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import TYPE_CHECKING

import numpy as np
from sklearn.metrics import roc_auc_score

from tutorbot.questions.candidates import candidates
from tutorbot.questions.gap_features import PAPER_FAMILIES, gap_features
from tutorbot.questions.making import make_questions
from tutorbot.questions.model import Array, Model, Models
from tutorbot.questions.parsing import parse_all
from tutorbot.questions.question import Question
from tutorbot.questions.survey import Survey
from tutorbot.questions.words import term_key
from tutorbot.training import building
from tutorbot.training.corpora import Text, read_gaps, read_texts

if TYPE_CHECKING:
    from spacy.language import Language

SECTION_QUESTIONS, ARTICLE_QUESTIONS = 8, 10
_FEWEST_WORDS = 800


def report(data: Path, nlp: "Language", threshold: float, progress: Callable[[str], None]) -> Iterator[str]:
    texts, ratings = read_texts(data), building.gap_dataset(read_gaps(data), nlp)
    gap, papers = building.fit_gap(ratings), building.fit_gap(ratings.families(PAPER_FAMILIES))
    gaps, sentences = building.importance_examples(texts, nlp, progress)
    fold_of = deal(texts)
    logits = np.zeros(len(gaps))
    shares: defaultdict[str, list[tuple[float, float, int]]] = defaultdict(list)
    for fold in np.unique(fold_of):
        progress(f"Fitting and asking, fold {fold + 1}")
        held = fold_of[gaps.groups] == fold
        importance = building.fit_importance(gaps.rows(~held))
        logits[held] = importance.logit(gaps.matrix[held])
        models = Models(
            gap, importance, building.fit_shortlist(sentences.rows(fold_of[sentences.groups] != fold))
        )
        for number in np.flatnonzero(fold_of == fold).tolist():
            if count := questions_for(text := texts[number]):
                ours = make_questions(text.document, count, nlp, models, threshold=threshold)
                result = (
                    hit_rate(text, _papers_method(text, count, nlp, papers)),
                    hit_rate(text, ours),
                    number,
                )
                for name in ["articles"] if text.is_article else [text.group, "all books"]:
                    shares[name].append(result)

    yield "Share of questions on a section's key terms, or on an answer that people asked of an article"
    yield f"  {'held out':22}texts  paper's method   ours  ROC AUC of importance"
    for name, results in sorted(shares.items()):
        baseline, reached, numbers = zip(*results, strict=True)
        rows = np.isin(gaps.groups, numbers)
        auc = roc_auc_score(gaps.labels[rows], logits[rows], sample_weight=gaps.weights[rows])
        yield f"  {name:22}{len(results):5}  {mean(baseline):14.3f}  {mean(reached):.3f}  {auc:.3f}"


def deal(texts: Sequence[Text]) -> Array:
    """Each text's fold: one for each book, with the articles dealt among them."""
    books = sorted({text.group for text in texts if not text.is_article})
    return np.array([i % len(books) if t.is_article else books.index(t.group) for i, t in enumerate(texts)])


def questions_for(text: Text) -> int:
    """None for a section too short, or with too few key terms, for every question to hit one."""
    if text.is_article:
        return ARTICLE_QUESTIONS
    long_enough = len(text.document.text.split()) >= _FEWEST_WORDS
    return SECTION_QUESTIONS * (long_enough and len(text.key_terms) >= SECTION_QUESTIONS)


def hit_rate(text: Text, questions: Sequence[Question]) -> float:
    """A question that was not made counts as a miss."""
    hits = {
        key
        for question in questions
        if (key := term_key(question.answer))
        in (text.wanted[question.block] if text.is_article else text.key_terms)
    }
    return len(hits) / questions_for(text)


def _papers_method(text: Text, count: int, nlp: "Language", model: Model) -> list[Question]:
    """The best gap, by the paper's features, in each of SumBasic's first sentences."""
    survey = Survey(text.document)
    central = [survey.sentences[index] for index in list(survey.summary_ranks)[:count]]
    questions = []
    for sentence, parse in zip(central, parse_all((s.text for s in central), nlp), strict=True):
        if gaps := candidates(parse):
            best = gaps[model.logit(model.matrix([gap_features(gap) for gap in gaps])).argmax()]
            questions.append(Question(sentence.text, *best.span, block=sentence.block))
    return questions
