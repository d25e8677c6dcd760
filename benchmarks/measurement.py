"""What the lesson measures, for simulated learners whose true gain is known.

python -m benchmarks.measurement
"""

from statistics import mean

from benchmarks.timing import heading, row
from tests.support.simulation import lessons
from tutorbot.lesson.gain import Result

LESSONS = 2000
LEARNERS = {
    "Learns nothing": {},
    "Memorises the answers shown": {"memorises": True},
    "Learns 30% of the passages": {"from_passages": 0.3},
    "Learns 70% of the passages": {"from_passages": 0.7},
    "Memorises, and flags post-test misses": {"memorises": True, "flags_misses": True},
}


def main() -> None:
    heading(
        "Learner",
        "True gain",
        "Gain as taken",
        "On practised questions",
        "Interval covers",
        "Told “clear gain”",
    )
    for name, traits in LEARNERS.items():
        runs = list(lessons(LESSONS, **traits))
        tally = sum((result for result, _ in runs), Result()).as_taken
        covers = mean(
            result.as_taken.interval[0] <= true <= result.as_taken.interval[1] for result, true in runs
        )
        practised = (
            "" if "flags_misses" in traits else f"{100 * (tally.practised - tally.before) / tally.total:+.1f}"
        )
        clear = mean(result.is_clear_gain for result, _ in runs)
        row(
            name,
            f"{mean(true for _, true in runs):+.1f}",
            f"{tally.gain:+.1f}",
            practised,
            f"{covers:.1%}",
            f"{clear:.0%}",
        )


if __name__ == "__main__":
    main()
