"""Builds the three shipped models from the public data."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tutorbot.errors import TutorError
from tutorbot.questions import preferences
from tutorbot.questions.gap_features import gap_features
from tutorbot.questions.importance_features import importance_features
from tutorbot.questions.making import fair_gaps, usable
from tutorbot.questions.matrices import parse_gaps
from tutorbot.questions.model import Model, as_matrix
from tutorbot.questions.parsing import parse_all
from tutorbot.questions.shortlist import sentence_features
from tutorbot.questions.survey import Survey
from tutorbot.questions.words import term_key
from tutorbot.training.corpora import RatedGap, Text, read_gaps, read_texts
from tutorbot.training.dataset import Dataset, common_features, family
from tutorbot.training.fitting import fit_logistic, fit_trees

if TYPE_CHECKING:
    from spacy.language import Language

_UNWANTED_KEPT = 4  # one unwanted gap in this many is kept, and weighs as much as them all
_LATER_MENTION = 0.2  # a key term counts most where it first appears
_ARTICLE = 2.5  # there are far fewer articles than textbook sections
_SHIPPED_ROWS = 6000


class Examples(NamedTuple):
    """A row's group is the index of its text."""

    gaps: Dataset
    sentences: Dataset


def train(data: Path, output: Path, nlp: "Language", progress: Callable[[str], None]) -> None:
    rated, texts = read_gaps(data), read_texts(data)
    progress(f"Fitting the gap classifier on {len(rated):,} ratings")
    ratings = gap_dataset(rated, nlp)
    examples = importance_examples(texts, nlp, progress)
    progress(f"Fitting the importance model on {len(examples.gaps):,} gaps")
    sample = np.sort(np.random.default_rng(0).permutation(len(examples.gaps))[:_SHIPPED_ROWS])
    built: dict[str, Model | Dataset] = {
        "gap": fit_gap(ratings),
        "gap_matrix": ratings,
        "importance": fit_importance(examples.gaps),
        "importance_matrix": examples.gaps.rows(sample),
        "shortlist": fit_shortlist(examples.sentences),
    }
    try:
        output.mkdir(parents=True, exist_ok=True)
        for name, made in built.items():
            (output / f"{name}.npz").write_bytes(made.to_bytes())
    except OSError as error:
        raise TutorError(f"The models can't be written to {output}: {error.strerror}.") from None


def gap_dataset(rated: Sequence[RatedGap], nlp: "Language") -> Dataset:
    rows = [gap_features(gap) for gap in parse_gaps([(r.sentence, r.span) for r in rated], nlp)]
    numbers: dict[str, int] = {}
    groups = [numbers.setdefault(r.sentence, len(numbers)) for r in rated]
    return Dataset.of(rows, common_features(rows, 5), [r.good for r in rated], groups)


def importance_examples(texts: Sequence[Text], nlp: "Language", progress: Callable[[str], None]) -> Examples:
    """Every fair gap of every usable sentence, labelled by whether people wanted that answer there."""
    gaps, sentences = [], []
    random = np.random.default_rng(0)
    for number, text in enumerate(texts):
        if number % 50 == 0:
            progress(f"Parsing text {number + 1} of {len(texts)}")
        survey = Survey(text.document)
        found = usable(survey)
        seen: set[str] = set()
        for sentence, parse in zip(found, parse_all((s.text for s in found), nlp), strict=True):
            fair, wanted = fair_gaps(parse), text.wanted[sentence.block]
            fresh = wanted if text.is_article else wanted - seen
            keys = {gap: term_key(gap.text) for gap in fair}
            kept = [gap for gap in fair if keys[gap] in wanted or not random.integers(_UNWANTED_KEPT)]
            for gap, row in zip(kept, importance_features(kept, sentence, survey), strict=True):
                weight = (
                    1 if keys[gap] in fresh else _LATER_MENTION if keys[gap] in wanted else _UNWANTED_KEPT
                )
                gaps.append((row, keys[gap] in wanted, number, weight * (_ARTICLE if text.is_article else 1)))
            sentences.append(
                (sentence_features(sentence, survey), not fresh.isdisjoint(keys.values()), number, 1)
            )
            seen.update(keys.values())
    return Examples(_dataset(gaps), _dataset(sentences))


def _dataset(examples: Sequence[tuple[dict[str, float], bool, int, float]]) -> Dataset:
    rows, labels, groups, weights = zip(*examples, strict=True)
    return Dataset.of(rows, common_features(rows, len(rows) // 250), labels, groups, weights)


def fit_gap(data: Dataset) -> Model:
    """The noisiest families are scaled down for the fit, which holds their weights closer to zero."""
    scale = np.array([0.3 if family(name) in ("role", "guess") else 1 for name in data.features])
    model = fit_logistic(replace(data, matrix=data.matrix * scale), c=0.1)
    return replace(model, weights=model.weights * scale)


def fit_importance(data: Dataset) -> Model:
    return _fit_with_preferences(data, trees=300, depth=6)


def fit_shortlist(data: Dataset) -> Model:
    return _fit_with_preferences(data, trees=120, depth=4)


def _fit_with_preferences(data: Dataset, trees: int, depth: int) -> Model:
    """The trees are kept blind to the features whose weights are set by judgement."""
    judged = as_matrix([preferences.WEIGHTS], data.features)[0]
    return fit_trees(replace(data, matrix=data.matrix * (judged == 0)), trees, depth).corrected(judged)
