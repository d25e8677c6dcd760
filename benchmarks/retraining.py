"""Measures what ratings do to the questions, and how long learning from them takes.

python -m benchmarks.retraining GAPS.jsonl FOLDER [--part NAME]

GAPS.jsonl holds rated gaps, and FOLDER ten or more articles as .txt files.
"""

import argparse
import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any

import numpy as np

import tutorbot
from benchmarks.timing import duration, heading, row, scratch_home
from tests.support.crashes import COMMAND
from tests.support.raters import KINDS, Rater, asker, import_rows, stored
from tutorbot.dialogue.events import Verb
from tutorbot.dialogue.records import Label
from tutorbot.sources.source import File
from tutorbot.training import active_evaluation
from tutorbot.training.building import fit_gap
from tutorbot.training.correction import corrected
from tutorbot.training.dataset import Dataset, shipped_dataset
from tutorbot.training.fitting import folds
from tutorbot.training.judges import Vote, settle
from tutorbot.training.promotion import Refitter, auc
from tutorbot.tutor.retraining import retrain_if_due, retrain_shared
from tutorbot.tutor.tutor import Tutor

LEARNERS, OWN_TEXTS, QUESTIONS = 3, 3, 10
SPLITS = 10

Rows = list[dict[str, Any]]


@contextmanager
def fresh_tutor() -> Iterator[tuple[Tutor, Path]]:
    with scratch_home() as home, Tutor(random=Random(0)) as tutor:
        yield tutor, home


def tastes(_: Rows, texts: Sequence[Path]) -> None:
    """Each learner rates 30 questions on three texts, and is then asked about all the others."""
    documents = {path: tutorbot.read(path) for path in texts}

    def answers(tutor: Tutor, paths: Sequence[Path]) -> list[str]:
        asking = asker(tutor)
        return [question.answer for path in paths for question in asking.ask(documents[path], QUESTIONS)]

    with fresh_tutor() as (tutor, _home):
        untaught = {path: answers(tutor, [path]) for path in texts}
    heading("Dislikes", "Rates in", "Flags in 30", "Share before", "Share after", "Learners who halved it")
    for kind in ("years", "figures", "names", "phrases"):
        dislikes = KINDS[kind]
        for way in ("practice", "rating mode"):
            results = []
            for seed in range(LEARNERS):
                order = Random(seed).sample(texts, len(texts))
                own, unseen = [File(str(path)) for path in order[:OWN_TEXTS]], order[OWN_TEXTS:]
                with fresh_tutor() as (tutor, _home):
                    rater = Rater(tutor)
                    rater.rate_in_practice(own, dislikes) if way == "practice" else rater.read(own).rate(
                        dislikes
                    )
                    before = mean(dislikes(answer) for path in unseen for answer in untaught[path])
                    flags = sum(rating.label is Label.BAD for rating in stored(tutor))
                    results.append((flags, before, mean(map(dislikes, answers(tutor, unseen)))))
            flags, before, after = np.mean(results, axis=0)
            halved = sum(then <= first / 2 for _, first, then in results)
            row(kind, way, f"{flags:.1f}", f"{before:.1%}", f"{after:.1%}", f"{halved} of {LEARNERS}")


def savings(_: Rows, __: Sequence[Path]) -> None:
    """The fifth experiment of `tutorbot eval` with more runs, since 20 leave much to chance."""
    _title, setups = active_evaluation.experiments()["ours"]
    protocol = active_evaluation.QUICK._replace(runs=100)
    curves = {
        name: active_evaluation.simulate(shipped_dataset("gap"), setups[name], protocol).accuracy
        for name in ("informative", "uncertainty", "random")
    }
    print("", *active_evaluation.savings(curves), sep="\n")


def _thirds(seed: int) -> list[Dataset]:
    """For a stand-in of the shipped model, for the raters here, and for the test."""
    data = shipped_dataset("gap")
    return [data.rows(held) for held in folds(data.groups, 3, seed)]


def trolls(_: Rows, __: Sequence[Path]) -> None:
    """Ten honest raters share a third of the rated gaps; a troll rates all of it. The gate is left out."""
    attacks: dict[str, Callable[[Dataset], list[tuple[int, bool]]]] = {
        "inverts every rating": lambda data: list(enumerate(~data.labels)),
        "flags everything": lambda data: [(index, False) for index in range(len(data))],
        "inverts names alone": lambda data: [
            (index, not data.labels[index])
            for index in np.flatnonzero(data.matrix[:, data.features.index("kind:name")])
        ],
    }
    heading("The troll", "Mean change of held-out AUC", f"Largest in {SPLITS} splits")
    for name, attack in attacks.items():
        changes = []
        for seed in range(SPLITS):
            shipped, local, test = _thirds(seed)
            refitter = Refitter(fit_gap(shipped), shipped)
            honest = [Vote(f"rater {n % 10}", str(n), bool(good)) for n, good in enumerate(local.labels)]
            troll = [Vote("troll", str(n), bool(good)) for n, good in attack(local)]
            changes.append(
                _auc_with(honest + troll, refitter, local, test) - _auc_with(honest, refitter, local, test)
            )
        row(name, f"{mean(changes):+.4f}", f"{max(changes, key=abs):+.4f}")


def _auc_with(votes: list[Vote], refitter: Refitter, local: Dataset, test: Dataset) -> float:
    questions, labels, weights = map(np.array, zip(*settle(votes).labels, strict=True))
    rows = local.rows(questions.astype(int))
    fitted = refitter.fit(Dataset(rows.features, rows.matrix, labels, rows.groups, weights))
    return auc(test, refitter.model.corrected(fitted[:-2]).logit(test.matrix))


def cost(_: Rows, __: Sequence[Path]) -> None:
    """What a correction costs a learner with no taste of their own, who rates as the corpus's judges did."""
    heading("Ratings", "Change of held-out AUC")
    splits = [(fit_gap(shipped), own, test) for shipped, own, test in map(_thirds, range(SPLITS))]
    for count in (5, 30, 100, 500):
        changes = [
            auc(test, corrected(model, own.rows(some)).logit(test.matrix))
            - auc(test, model.logit(test.matrix))
            for model, own, test in splits
            for some in [np.random.default_rng(0).permutation(len(own))[:count]]
        ]
        row(count, f"{mean(changes):+.3f}")


def _with_a_taste(rows: Rows, **fields: object) -> Rows:
    """Ten judges who all dislike names, so that there is something to promote."""
    return [
        gap | {"judge": n % 10} | ({"label": "Bad"} if KINDS["names"](gap["answer"]) else {}) | fields
        for n, gap in enumerate(rows)
    ]


def seconds(action: Callable[[], object]) -> float:
    """Of CPU, child processes included, so that other work on the machine doesn't count."""
    start = time.process_time() + sum(os.times()[2:4])
    action()
    return time.process_time() + sum(os.times()[2:4]) - start


def typical(action: Callable[[], object], runs: int = 3) -> float:
    return median(seconds(action) for _ in range(runs))


def retrain() -> None:
    subprocess.run([*COMMAND, "retrain"], check=True, capture_output=True)


def speed(rows: Rows, texts: Sequence[Path]) -> None:
    heading("Job", "CPU time")
    with fresh_tutor() as (tutor, home):
        import_rows(tutor, home, _with_a_taste(rows[:1000]))
        row("`tutorbot retrain` on 1,000 new ratings, with parsing", duration(seconds(retrain)))
        row("The same once they are parsed", duration(typical(retrain)))
        row("The same in a running process", duration(typical(lambda: retrain_shared(tutor))))
        row("Finding that no retraining is due", duration(typical(lambda: retrain_if_due(tutor))))
    with fresh_tutor() as (tutor, home):
        import_rows(tutor, home, _with_a_taste(rows[:1000], judge=None))
        row("A correction from 1,000 ratings", duration(typical(lambda: asker(tutor).models)))
        rater = Rater(tutor).read([File(str(path)) for path in texts[:OWN_TEXTS]])
        row("First item to rate, from three articles, pipeline loaded", duration(seconds(rater.start_rating)))
        waits = [seconds(lambda: rater.give(Verb.GOOD)) for _ in range(100)]
        row("Next item, within a batch (median)", duration(median(waits)))
        row("Next item, from a new batch (median)", duration(median(waits[3::4])))
        row("Slowest of 100 items", duration(max(waits)))


def main() -> None:
    parts = {part.__name__: part for part in (tastes, savings, trolls, cost, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("gaps", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", action="append", choices=parts)
    arguments = parser.parse_args()
    with arguments.gaps.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    for name in arguments.part or parts:
        parts[name](rows, sorted(arguments.folder.glob("*.txt")))


if __name__ == "__main__":
    main()
