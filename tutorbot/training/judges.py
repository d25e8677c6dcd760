"""Many raters' votes become labels: the quality control of Becker et al., and a cap on each rater."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median, stdev, variance
from typing import NamedTuple

PANEL = 3  # judges that a question needs for quality control
FAIR_TRIAL = 5  # a judge who is dropped on fewer panels than this keeps their other ratings
MOST_VARIANCE = 0.3  # the sample variance, which lets one judge in four disagree
GOOD_FROM = 0.67
MOST_WEIGHT = 30.0  # of one rater, in ratings


class Vote(NamedTuple):
    judge: str
    question: str
    good: bool
    weight: float = 1.0


class Label(NamedTuple):
    question: str
    good: bool
    weight: float


@dataclass(frozen=True)
class Settled:
    labels: list[Label]
    panels: int  # questions with enough judges
    dropped_judges: frozenset[str]
    dropped_questions: int
    capped: int
    alpha: float | None
    alpha_after: float | None

    def report(self) -> Iterator[str]:
        if self.panels:
            before, after = ("undefined" if a is None else f"{a:.2f}" for a in (self.alpha, self.alpha_after))
            yield (
                f"Questions with {PANEL} or more judges: {self.panels:,}. Judges dropped: "
                f"{len(self.dropped_judges)}. Questions dropped: {self.dropped_questions:,}."
            )
            yield f"Krippendorff's alpha: {before} before that, {after} after."


def settle(votes: Sequence[Vote]) -> Settled:
    """A question with a panel gets one label, or none; on any other, each vote is a label."""
    by_question = _by_question(votes)
    panels = {question: cast for question, cast in by_question.items() if len(cast) >= PANEL}
    outliers = _outliers(panels.values())
    seats = Counter(vote.judge for cast in panels.values() for vote in cast)
    kept = _by_question(
        vote
        for vote in votes
        if vote.judge not in outliers or (vote.question not in panels and seats[vote.judge] < FAIR_TRIAL)
    )
    agreed = {q: cast for q, cast in kept.items() if q in panels and not _disputed(cast)}
    ballots = [*agreed.values(), *([vote] for q, cast in kept.items() if q not in panels for vote in cast)]
    totals: defaultdict[str, float] = defaultdict(float)
    for ballot in ballots:
        for vote in ballot:
            totals[vote.judge] += vote.weight / len(ballot)
    labels = [
        Label(
            ballot[0].question,
            fmean(vote.good for vote in ballot) >= GOOD_FROM,
            fmean(vote.weight * min(1, MOST_WEIGHT / totals[vote.judge]) for vote in ballot),
        )
        for ballot in ballots
    ]
    capped = sum(total > MOST_WEIGHT for total in totals.values())
    alphas = (alpha([v.good for v in cast] for cast in group.values()) for group in (panels, agreed))
    return Settled(labels, len(panels), outliers, len(panels) - len(agreed), capped, *alphas)


def alpha(questions: Iterable[Sequence[bool]]) -> float | None:
    """Krippendorff's alpha for two values; None where everyone always said the same."""
    values: Counter[bool] = Counter()
    disagreement = 0.0
    for cast in questions:
        if len(cast) > 1:
            values.update(cast)
            disagreement += sum(cast) * (len(cast) - sum(cast)) / (len(cast) - 1)
    by_chance = values[True] * values[False]
    return 1 - disagreement * (values.total() - 1) / by_chance if by_chance else None


def _by_question(votes: Iterable[Vote]) -> dict[str, list[Vote]]:
    grouped = defaultdict(list)
    for vote in votes:
        grouped[vote.question].append(vote)
    return grouped


def _outliers(panels: Iterable[list[Vote]]) -> frozenset[str]:
    """The judges whose mean distance from the median is over two standard deviations above the mean."""
    distances = defaultdict(list)
    for cast in panels:
        middle = median(float(vote.good) for vote in cast)
        for vote in cast:
            distances[vote.judge].append(abs(vote.good - middle))
    means = {judge: fmean(own) for judge, own in distances.items()}
    if not means:
        return frozenset()
    limit = fmean(means.values()) + 2 * stdev(means.values()) + 1e-9  # rounding must drop nobody
    return frozenset(judge for judge, mean in means.items() if mean > limit)


def _disputed(cast: list[Vote]) -> bool:
    return len(cast) > 1 and variance(float(vote.good) for vote in cast) > MOST_VARIANCE
