"""The shared models in force: the shipped ones, plus whatever retraining last promoted."""

from dataclasses import dataclass
from typing import Self

from tutorbot.errors import ModelError
from tutorbot.questions.model import Array, Model, pack, unpack
from tutorbot.store.retrainings import Retraining
from tutorbot.tutor import examples
from tutorbot.tutor.examples import Subject

DAMAGED = "The retrained models are damaged, so the shipped ones stand in until `tutorbot retrain` has run."


@dataclass(frozen=True, eq=False)
class Promoted:
    weights: Array  # to add to the shipped model's; the last is for its bias
    votes: int  # how many it learned from,
    last_rated_at: float  # none of them later than this

    def to_bytes(self) -> bytes:
        return pack(**vars(self))

    @classmethod
    def from_bytes(cls, content: bytes, subject: Subject) -> Self:
        try:
            stored = unpack(content)
            weights = stored["weights"].reshape(len(subject.shipped.features) + 1)
            return cls(weights, int(stored["votes"]), float(stored["last_rated_at"]))
        except (ModelError, KeyError, ValueError, TypeError):
            raise ModelError(DAMAGED) from None

    def applied_to(self, shipped: Model) -> Model:
        return shipped.corrected(self.weights[:-1], float(self.weights[-1]))


def is_outdated(state: Retraining) -> bool:
    return state.version > 0 and state.features != examples.fingerprint()


def promoted(state: Retraining, subject: Subject) -> Promoted | None:
    """None for the shipped model, which also stands in after an upgrade. Raises ModelError for damage."""
    content = state.gap if subject is Subject.GAP else state.importance
    return None if content is None or is_outdated(state) else Promoted.from_bytes(content, subject)


def is_damaged(state: Retraining) -> bool:
    try:
        for subject in Subject:
            promoted(state, subject)
    except ModelError:
        return True
    return False
