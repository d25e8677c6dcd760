"""The learning gain: new questions after studying, minus matched questions before."""

from dataclasses import astuple, dataclass
from math import sqrt
from statistics import NormalDist

CONFIDENCE = 0.8
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True)
class Tally:
    """Right answers, each out of `total`, for one lesson or pooled over many."""

    total: int = 0
    before: int = 0
    after: int = 0  # on the new questions
    practised: int = 0  # on the pre-test's questions, asked again

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def gain(self) -> float:
        """In percentage points."""
        return 100 * (self.after - self.before) / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Agresti and Caffo (2000): a Wald interval, after adding a hit and a miss to each test."""
        n = self.total + 2
        before, after = (self.before + 1) / n, (self.after + 1) / n
        margin = Z * sqrt((before * (1 - before) + after * (1 - after)) / n)
        low, high = 100 * max(-1, after - before - margin), 100 * min(1, after - before + margin)
        return min(low, self.gain), max(
            high, self.gain
        )  # near 100 points, it would leave out the gain itself

    @property
    def normalised_change(self) -> float | None:
        """Marx and Cummings (2007). Biased on one lesson's few questions, so for pooled counts only."""
        room = self.before if self.after < self.before else self.total - self.before
        return (self.after - self.before) / room if room else None


@dataclass(frozen=True)
class Result:
    """`tally` heeds every flag and override; `as_taken` only those made before the post-test.

    As taken, a new question flagged in the post-test is a miss. Otherwise flagging whatever one
    doesn't know would make a gain out of nothing.
    """

    tally: Tally = Tally()
    as_taken: Tally = Tally()

    def __add__(self, other: "Result") -> "Result":
        return Result(self.tally + other.tally, self.as_taken + other.as_taken)

    @property
    def is_clear_gain(self) -> bool:
        return self.tally.interval[0] > 0 and self.as_taken.interval[0] > 0

    def in_words(self, *, pooled: bool = False) -> list[str]:
        tally = self.tally
        low, high = tally.interval
        lines = [f"Gain: {signed(tally.gain)} points (80% interval {signed(low)} to {signed(high)})."]
        if round(self.as_taken.gain) != round(tally.gain):
            late = "the flags and corrections made after studying"
            lines.append(f"Without {late}, the gain is {signed(self.as_taken.gain)} points.")
        if self.is_clear_gain:
            lines.append("That is a clear gain on questions that were never practised.")
        elif high < 0:
            lines.append("The new questions went worse than the first ones; they may have been harder.")
        elif tally.before == tally.total:
            lines.append("Every answer was right from the start, so there was no room to gain.")
        elif tally.gain <= 0:
            lines.append("No gain shows, but so few questions can't tell for sure.")
        else:
            lines.append("So few questions can't tell for sure: luck alone could give this result.")
        if pooled and tally.normalised_change is not None:
            share = "what was left to learn" if tally.gain >= 0 else "what was known before"
            lines.append(f"Normalised change: {tally.normalised_change:+.2f} (the share of {share}).")
        return lines


def signed(points: float) -> str:
    return f"{round(points):+d}" if round(points) else "0"
