"""The evaluation of Becker et al., for their features and ours: 10-fold cross-validation by sentence."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from sklearn.metrics import brier_score_loss, roc_auc_score, roc_curve
from sklearn.svm import LinearSVC

from tutorbot.questions.gap_features import PAPER_FAMILIES
from tutorbot.questions.model import Array, Model
from tutorbot.training.building import fit_gap, gap_dataset
from tutorbot.training.corpora import RatedGap, read_gaps
from tutorbot.training.dataset import Dataset, family
from tutorbot.training.fitting import fit_trees, folds, held_out_logits
from tutorbot.training.plots import Curve, plot

if TYPE_CHECKING:
    from spacy.language import Language

SHUFFLES = 5
_SHARES = (0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0)


def equal_error_rate(labels: Array, logits: Array) -> float:
    """The error rate at the threshold where misses and false alarms are equally likely."""
    false_alarms, hits, _ = roc_curve(labels, logits, drop_intermediate=False)
    at = np.argmin(np.abs(false_alarms - (1 - hits)))
    return float(false_alarms[at] + 1 - hits[at]) / 2


def report(data: Path, plots: Path, nlp: "Language") -> Iterator[str]:
    rated = read_gaps(data)
    ours = gap_dataset(rated, nlp)
    sets = {"the paper's features": ours.families(PAPER_FAMILIES), "our features": ours}
    logits = {name: held_out_logits(dataset, fit_gap) for name, dataset in sets.items()}
    yield f"{len(ours):,} gaps in {len(set(ours.groups))} sentences, {ours.labels.mean():.0%} rated Good."
    yield "Figures on a one-judge copy of the corpus are not comparable with the paper's own tables."
    for name, dataset in sets.items():
        yield f"\n== With {name} ({len(dataset.features)}) =="
        yield from _learners(dataset)
        yield from _calibration(dataset.labels, logits[name])
        yield from _ablation(dataset)
        yield from _weights(fit_gap(dataset))
        yield from _worst_errors(rated, logits[name])
    learning = {name: _learning_curve(dataset) for name, dataset in sets.items()}
    yield "\nAccuracy by number of training gaps"
    for name, curve in learning.items():
        yield f"  {name:22}" + "  ".join(f"{x:.0f}: {y:.3f}" for x, y in zip(curve.x, curve.y, strict=True))
    rocs = {name: Curve(*roc_curve(ours.labels, values)[:2]) for name, values in logits.items()}
    yield plot(plots / "roc.png", rocs, "false positive rate", "true positive rate")
    yield plot(plots / "learning_curve.png", learning, "training gaps", "accuracy")


def _fit_svm(data: Dataset) -> Model:
    fitted = LinearSVC(C=0.01).fit(data.matrix, data.labels)
    return Model(data.features, fitted.coef_[0], float(fitted.intercept_[0]))


def _learners(data: Dataset) -> Iterator[str]:
    learners: dict[str, Callable[[Dataset], Model]] = {
        "logistic regression": fit_gap,
        "linear SVM": _fit_svm,
        "boosted trees": partial(fit_trees, trees=150, depth=3),
    }
    yield f"{f'Mean of {SHUFFLES} shuffles':24}ROC AUC  equal error rate"
    for name, fit in learners.items():
        runs = [held_out_logits(data, fit, seed=seed) for seed in range(SHUFFLES)]
        auc = np.mean([roc_auc_score(data.labels, logits) for logits in runs])
        rate = np.mean([equal_error_rate(data.labels, logits) for logits in runs])
        yield f"  {name:22}{auc:7.3f}  {rate:.3f}"


def _calibration(labels: Array, logits: Array) -> Iterator[str]:
    probabilities = 1 / (1 + np.exp(-logits))
    fifths = np.minimum(probabilities * 5, 4).astype(int)
    yield f"Calibration (Brier score {brier_score_loss(labels, probabilities):.3f}): predicted, and observed"
    for fifth in np.unique(fifths):
        rows = fifths == fifth
        yield f"  {probabilities[rows].mean():.2f}  {labels[rows].mean():.2f}  ({rows.sum()} gaps)"


def _ablation(data: Dataset) -> Iterator[str]:
    def auc(families: Sequence[str]) -> float:
        return float(roc_auc_score(data.labels, held_out_logits(data.families(families), fit_gap)))

    families = sorted({family(name) for name in data.features})
    yield f"ROC AUC by family ({auc(families):.3f} with all): without it, and alone"
    for name in families:
        yield f"  {name:22}{auc([other for other in families if other != name]):7.3f}  {auc([name]):.3f}"


def _weights(model: Model) -> Iterator[str]:
    yield "Largest weights"
    for column in np.argsort(-np.abs(model.weights))[:15]:
        yield f"  {model.weights[column]:+.2f}  {model.features[column]}"


def _worst_errors(rated: Sequence[RatedGap], logits: Array) -> Iterator[str]:
    for good, title in (
        (False, "Scored highest, yet not rated Good"),
        (True, "Scored lowest, yet rated Good"),
    ):
        yield title
        order = np.argsort(logits if good else -logits)
        for sentence, (start, end), _ in [rated[i] for i in order if rated[i].good == good][:5]:
            yield f"  {sentence[:start][-45:]}[{sentence[start:end]}]{sentence[end:][:35]}"


def _learning_curve(data: Dataset) -> Curve:
    """Mean accuracy over all the folds, each trained on a growing share of its training sentences."""
    sizes, accuracies = [], []
    for seed in range(SHUFFLES):
        place = (
            np.random.default_rng(seed).permutation(data.groups.max() + 1)[data.groups] / data.groups.max()
        )
        for held in folds(data.groups, 10, seed):
            subsets = [data.rows(~held & (place <= share)) for share in _SHARES]
            sizes.append([len(subset) for subset in subsets])
            accuracies.append([_accuracy(subset, data.rows(held)) for subset in subsets])
    error = np.std(accuracies, axis=0) / np.sqrt(len(accuracies))
    return Curve(np.mean(sizes, axis=0), np.mean(accuracies, axis=0), error)


def _accuracy(training: Dataset, test: Dataset) -> float:
    if len(set(training.labels)) < 2:
        return 0.5
    return float(np.mean((fit_gap(training).logit(test.matrix) > 0) == test.labels))
