"""Retrains the shared models on everyone's ratings, and says what came of it.

All the work is done outside any transaction, and ends in one insert. So a run that is killed changes nothing,
and of two at once the second finds its row's number taken.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sqlalchemy.exc import IntegrityError

from tutorbot.errors import ModelError, TutorError
from tutorbot.store import ratings, retrainings
from tutorbot.store.ratings import StoredRating
from tutorbot.store.retrainings import Retraining
from tutorbot.training.dataset import shipped_dataset
from tutorbot.training.judges import MOST_WEIGHT, settle
from tutorbot.tutor import examples, shared_models
from tutorbot.tutor.asking import Asker
from tutorbot.tutor.examples import Rows, Subject
from tutorbot.tutor.shared_models import Promoted
from tutorbot.tutor.turns import TERMINAL

if TYPE_CHECKING:
    from tutorbot.training.promotion import Trial
    from tutorbot.tutor.tutor import Tutor

FEWEST_RATINGS = 100
FEWEST_OF_A_CLASS = 20
FEWEST_SENTENCES = 5  # in each class, or cross-validation shows nothing
FEWEST_NEW = 20  # ratings between two background runs; a tenth of them all, once that is more
NAMES = {Subject.GAP: "gap classifier", Subject.IMPORTANCE: "importance model"}

Progress = Callable[[str], None]


class Overtaken(TutorError):
    """Another process changed the shared models first."""


@dataclass(frozen=True)
class Decision:
    model: Promoted | None  # in force from now on; None is the shipped one
    verdict: str
    details: tuple[str, ...] = ()


def retrain_if_due(tutor: "Tutor") -> None:
    """For a front-end to call now and then, in the background. If nothing is due, it costs two queries."""
    if tutor.settings.training.automatic and tutor.database.exists and _is_due(tutor):
        with suppress(Overtaken):
            retrain_shared(tutor)


def retrain(tutor: "Tutor", progress: Progress) -> Iterator[str]:
    """Refits both layers, and reports on each."""
    asker = Asker(tutor.settings, tutor.database, TERMINAL, progress)
    for subject in Subject:
        own = asker.examples(subject)
        lack = (
            "rating of yours bears on it" if subject is Subject.GAP else "flag of yours says “not important”"
        )
        fitted = f"refitted on {len(own):,} of your ratings, {own.labels.sum():,} of them in favour"
        yield f"Your own correction to the {NAMES[subject]}: {fitted if own else f'none, as no {lack}'}."
    yield from retrain_shared(tutor, progress) if tutor.database.exists else [_nothing_yet()]


def retrain_shared(tutor: "Tutor", progress: Progress = lambda _: None) -> list[str]:
    with tutor.database.reading() as db:
        last, rated = retrainings.latest(db), ratings.everyones(db)
    lines = []
    if shared_models.is_outdated(last):
        lines.append(f"Version {last.version} was fitted on other features, so it is set aside.")
    elif shared_models.is_damaged(last):
        lines.append(f"Version {last.version} is damaged, so it is set aside.")
    current = {subject: None if lines else shared_models.promoted(last, subject) for subject in Subject}
    rows = Rows(tutor.settings, tutor.database, progress)
    decisions = {subject: _decide(subject, rated, current[subject], rows) for subject in Subject}
    for subject, decision in decisions.items():
        lines += [f"Shared {NAMES[subject]}: {decision.verdict}", *(f"  {line}" for line in decision.details)]
    chosen = {subject: decision.model for subject, decision in decisions.items()}
    version = 0 if not any(chosen.values()) else last.version if chosen == current else last.number + 1
    gap, importance = (model.to_bytes() if model else None for model in chosen.values())
    summary = "; ".join(f"{NAMES[s]} {d.verdict.partition(',')[0].rstrip('.')}" for s, d in decisions.items())
    state = Retraining(version=version, summary=summary, gap=gap, importance=importance)
    _record(tutor, last, replace(state, ratings=len(rated), last_rated_at=rated[-1].rated_at if rated else 0))
    return [*lines, f"In force: {_name(version)}."]


def roll_back(tutor: "Tutor", version: int | None) -> str:
    """To that version, or else to the one that the present one replaced. 0 is the shipped models."""
    log = [Retraining(), *history(tutor)]  # a row's number is its place
    last = log[-1]
    if version is None:
        if not last.version:
            raise TutorError("The shipped models are in force, so there is nothing to roll back.")
        version = log[last.version - 1].version
    if not (0 <= version < len(log) and log[version].version == version):
        raise TutorError(f"There is no version {version}; `tutorbot retrain --history` lists them.")
    if shared_models.is_outdated(log[version]) or shared_models.is_damaged(log[version]):
        cause = "was fitted on other features" if shared_models.is_outdated(log[version]) else "is damaged"
        raise ModelError(f"Version {version} {cause}; `tutorbot retrain --to 0` restores the shipped models.")
    restored = replace(log[version], rolled_back=True, summary="rolled back")
    _record(tutor, last, replace(restored, ratings=last.ratings, last_rated_at=last.last_rated_at))
    return f"In force: {_name(version)}. Background retraining waits until you run `tutorbot retrain` again."


def history(tutor: "Tutor") -> list[Retraining]:
    if not tutor.database.exists:
        return []
    with tutor.database.reading() as db:
        return retrainings.history(db)


def _is_due(tutor: "Tutor") -> bool:
    with tutor.database.reading() as db:
        last = retrainings.latest(db)
        total, newer = ratings.count(db, since=last.last_rated_at)
    erased = total - newer < last.ratings
    if last.version and (erased or shared_models.is_outdated(last) or shared_models.is_damaged(last)):
        return True
    if last.rolled_back:  # or the same model would be promoted again at once
        return False
    fresh = max(newer, total - last.ratings) >= max(FEWEST_NEW, last.ratings / 10)
    return total >= FEWEST_RATINGS and (fresh or last.features != examples.fingerprint())


def _decide(
    subject: Subject, rated: Sequence[StoredRating], current: Promoted | None, rows: Rows
) -> Decision:
    cast, details = examples.votes(rated, subject), []
    known = examples.votes([r for r in rated if current and r.rated_at <= current.last_rated_at], subject)
    kept = "kept"
    if current and len(known) < current.votes:  # so that erasing a rating takes it out of the model too
        current, kept = None, "back to the shipped one"
        details.append("Some ratings behind the last promotion have been erased or changed.")
    settled = settle(cast)
    details += settled.report()
    if settled.capped:
        details.append(f"Raters whose weight was capped at {MOST_WEIGHT:.0f} ratings: {settled.capped}.")
    good = sum(vote.good for vote in cast)
    counts = f"{len(cast):,} ratings ({good:,} for, {len(cast) - good:,} against)"
    if len(cast) < FEWEST_RATINGS or min(good, len(cast) - good) < FEWEST_OF_A_CLASS:
        needed = f"{FEWEST_RATINGS}, with {FEWEST_OF_A_CLASS} of each class"
        return Decision(current, f"{kept}, as it has {counts} and needs {needed}.", tuple(details))
    found = rows.of(subject, rated)
    local = examples.dataset(subject, settled.labels, rated, found)
    if min(len(set(local.groups[local.labels == side])) for side in (True, False)) < FEWEST_SENTENCES:
        needed = f"agreed labels of each class in {FEWEST_SENTENCES} sentences"
        return Decision(current, f"{kept}, as its {counts} don't give {needed}.", tuple(details))

    from tutorbot.training.promotion import MOST_LOSS, Refitter

    earlier = examples.dataset(subject, settle(known).labels, rated, found) if current else None
    trial = Refitter(subject.shipped, shipped_dataset(subject)).trial(local, earlier)
    details += [f"It has {counts}.", *_figures(trial)]
    if not trial.is_better:
        verdict = f"{kept}, as a refit is not measurably better on the ratings here."
    elif not trial.is_safe:
        verdict = f"{kept}, as a refit loses more than {MOST_LOSS} AUC on the shipped data."
    else:
        current = Promoted(trial.weights, len(cast), rated[-1].rated_at)
        verdict = "promoted, as the refit is better on the ratings here and holds up on the shipped data."
    return Decision(current, verdict, tuple(details))


def _figures(trial: "Trial") -> Iterator[str]:
    yield (
        f"AUC on them, cross-validated by sentence: {trial.before:.3f} before, {trial.after:.3f} refitted "
        f"(it must gain {trial.margin:.3f})."
    )
    yield f"Change of AUC on the shipped data: {-trial.shipped_loss:+.3f}."


def _record(tutor: "Tutor", last: Retraining, state: Retraining) -> None:
    row = replace(state, number=last.number + 1, done_at=tutor.clock(), features=examples.fingerprint())
    try:
        with tutor.database.writing() as db:
            retrainings.add(db, row)
    except IntegrityError:
        raise Overtaken("Another process changed the shared models just now; try again.") from None


def _name(version: int) -> str:
    return f"version {version}" if version else "the shipped models"


def _nothing_yet() -> str:
    return f"Shared models: kept, as there are no ratings yet and they need {FEWEST_RATINGS}."
