"""The four experiments of Niraula & Rus, and a fifth that compares tutorbot's strategies on its own model.

Each run hides the labels of a pool, reveals a seed and then a batch at a time, and tests after every batch.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tutorbot.errors import TutorError
from tutorbot.questions.gap_features import PAPER_FAMILIES
from tutorbot.questions.model import Array
from tutorbot.training import querying
from tutorbot.training.building import gap_dataset
from tutorbot.training.corpora import read_gaps
from tutorbot.training.dataset import Dataset
from tutorbot.training.fitting import folds
from tutorbot.training.logistic import Fit, fit_on_top, sigmoid, with_ones
from tutorbot.training.plots import Curve, plot

if TYPE_CHECKING:
    from spacy.language import Language

Learner = Callable[[Dataset, Array], Array]  # the known rows and a matrix, to its probabilities
Strategy = Callable[[Dataset, Array, Array, int], list[int]]  # known rows, pool, its probabilities, count

SHOWN_AT = (40, 80, 160, 240, 360)
TARGETS_AT = (120, 200, 360)


class Protocol(NamedTuple):
    runs: int
    most_labels: int | None  # None goes on until the pool is empty
    by_sentence: bool


QUICK = Protocol(20, 400, by_sentence=True)
FULL = Protocol(100, None, by_sentence=False)  # the paper's


class Curves(NamedTuple):
    """Means over the runs, with their standard errors."""

    accuracy: Curve
    f1: Curve


def _fit(known: Dataset) -> Fit:
    penalty = np.array([10.0] * len(known.features) + [0.01])
    return fit_on_top(with_ones(known.matrix), np.zeros(len(known)), known.labels, known.weights, penalty)


def logistic(known: Dataset, matrix: Array) -> Array:
    return sigmoid(with_ones(matrix) @ _fit(known).weights)


def informative(known: Dataset, pool: Array, p: Array, count: int) -> list[int]:
    return querying.informative(known, pool, querying.Belief(with_ones(pool), p, _fit(known).hessian), count)


def by_committee(known: Dataset, pool: Array, _: Array, count: int) -> list[int]:
    return querying.highest(querying.least_confidence(querying.committee(known, pool)), count)


def at_random(_: Dataset, pool: Array, __: Array, count: int) -> list[int]:
    return list(range(min(count, len(pool))))  # the pool is shuffled


@cache
def by(measure: Callable[[Array], Array]) -> Strategy:
    return lambda _, __, p, count: querying.highest(measure(p), count)


@dataclass(frozen=True)
class Setup:
    learner: Learner
    strategy: Strategy
    batch: int = 4
    seed: int = 8
    papers_features: bool = True


def experiments() -> dict[str, tuple[str, dict[str, Setup]]]:
    """By file name: a title, and the setups to compare."""
    bayes = Setup(querying.naive_bayes, by(querying.entropy))
    chance, ours = replace(bayes, strategy=at_random), Setup(logistic, informative, papers_features=False)
    measures = (querying.least_confidence, querying.minimum_margin, querying.entropy)
    return {
        "strategies": (
            "1. Strategies, with naive Bayes",
            {m.__name__.replace("_", " "): replace(bayes, strategy=by(m)) for m in measures}
            | {"random": chance},
        ),
        "committee": (
            "2. A committee of naive Bayes, logistic regression and an SVM",
            {
                "uncertainty": replace(bayes, learner=querying.committee),
                "random": replace(chance, learner=querying.committee),
            },
        ),
        "batch_size": ("3. Batch size", {f"batch of {n}": replace(bayes, batch=n) for n in (1, 2, 4, 8)}),
        "seed_size": (
            "4. Seed size",
            {f"seed of {n}": replace(bayes, seed=n) for n in (4, 8, 16, 32)}
            | {"random, seed of 32": replace(chance, seed=32)},
        ),
        "ours": (
            "5. tutorbot's strategies, all with its features and logistic regression",
            {
                "informative": ours,
                "uncertainty": replace(ours, strategy=by(querying.least_confidence)),
                "committee": replace(ours, strategy=by_committee),
                "random": replace(ours, strategy=at_random),
            },
        ),
    }


def report(data: Path, plots: Path, nlp: "Language", full: bool) -> Iterator[str]:
    yield from compare(gap_dataset(read_gaps(data), nlp), plots, FULL if full else QUICK)


def compare(ours: Dataset, plots: Path, protocol: Protocol) -> Iterator[str]:
    split = "by sentence" if protocol.by_sentence else "stratified"
    yield f"Active learning: {len(ours):,} gaps, {protocol.runs} runs, a third held out in each ({split})."
    yield "Figures on a one-judge copy of the corpus are not comparable with the paper's own."
    papers = ours.families(PAPER_FAMILIES)
    results: dict[Setup, Curves] = {}
    for name, (title, setups) in experiments().items():
        yield f"\n{title}"
        yield f"  {'accuracy (F1) with':20}" + "".join(f"{f'{n} labels':>15}" for n in SHOWN_AT)
        for label, setup in setups.items():
            if setup not in results:
                results[setup] = simulate(papers if setup.papers_features else ours, setup, protocol)
            accuracy, f1 = results[setup]
            yield f"  {label:20}" + "".join(f"  {_at(accuracy, n):.3f} ({_at(f1, n):.3f})" for n in SHOWN_AT)
        curves = {label: results[setup] for label, setup in setups.items()}
        yield from savings({label: both.accuracy for label, both in curves.items()})
        yield plot(
            plots / f"{name}_accuracy.png", {k: c.accuracy for k, c in curves.items()}, "labels", "accuracy"
        )
        yield plot(plots / f"{name}_f1.png", {k: c.f1 for k, c in curves.items()}, "labels", "F1")


def simulate(data: Dataset, setup: Setup, protocol: Protocol) -> Curves:
    runs = [_run(data, setup, protocol, run) for run in range(protocol.runs)]
    scores = np.array([run[: min(map(len, runs))] for run in runs])
    labels = setup.seed + setup.batch * np.arange(scores.shape[1])
    means, errors = scores.mean(axis=0).T, scores.std(axis=0, ddof=1).T / np.sqrt(len(scores))
    return Curves(*(Curve(labels, mean, error) for mean, error in zip(means, errors, strict=True)))


def _run(data: Dataset, setup: Setup, protocol: Protocol, run: int) -> list[tuple[float, float]]:
    """Every setup gets the same split and the same shuffle in the same run."""
    order = np.random.default_rng(run).permutation(len(data))
    held = next(folds(data.groups, 3, run)) if protocol.by_sentence else _stratified_third(data, order)
    pool, test = order[~held[order]], data.rows(held)
    known = np.concatenate([pool[data.labels[pool] == side][: setup.seed // 2] for side in (True, False)])
    if len(known) < setup.seed:
        raise TutorError(f"The data is too small to give a seed of {setup.seed} ratings, half of them Good.")
    pool, scores = pool[~np.isin(pool, known)], []
    while len(known) <= (protocol.most_labels or len(data)):
        training = data.rows(known)
        p = setup.learner(training, data.matrix)
        said = p[held] > 0.5
        f1 = 2 * np.sum(said & test.labels) / max(1, said.sum() + test.labels.sum())
        scores.append((float(np.mean(said == test.labels)), float(f1)))
        if len(pool) < setup.batch:
            break
        chosen = setup.strategy(training, data.matrix[pool], p[pool], setup.batch)
        known, pool = np.concatenate([known, pool[chosen]]), np.delete(pool, chosen)
    return scores


def _stratified_third(data: Dataset, order: Array) -> Array:
    by_class = order[np.argsort(data.labels[order], kind="stable")]
    return np.isin(np.arange(len(data)), by_class[::3])


def _at(curve: Curve, labels: int) -> float:
    return float(np.interp(labels, curve.x, curve.y, right=np.nan))


def savings(accuracies: dict[str, Curve]) -> Iterator[str]:
    if "random" not in accuracies:
        return
    yield f"  Labels needed for the accuracy that random sampling has with {', '.join(map(str, TARGETS_AT))}"
    chance = _smoothed(accuracies["random"])
    for label, curve in accuracies.items():
        if label != "random":
            smooth = _smoothed(curve)
            needed = (smooth.x[smooth.y >= _at(chance, labels)] for labels in TARGETS_AT)
            yield f"    {label:18}" + "".join(f"{x[0] if len(x) else 'more':>6}" for x in needed)


def _smoothed(curve: Curve) -> Curve:
    """A mean over five batches, or one lucky batch would count as reaching the mark."""
    return Curve(curve.x, np.convolve(np.pad(curve.y, 2, mode="edge"), np.ones(5) / 5, mode="valid"))
