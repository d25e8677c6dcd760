"""Compares the grader with three simpler rules, and times it.

python -m benchmarks.grading ANSWERS.jsonl

Each line holds `expected`, `typed` and a `kind`: typo, reworded, wrong or distractor.
"""

import argparse
import json
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from tutorbot.grading.grader import MAX_ANSWER, grade, warm_up
from tutorbot.grading.verdict import Context

LOOK_ALIKE_RATIO = 70


class Answer(NamedTuple):
    kind: str
    expected: str
    typed: str


def h5p(expected: str, typed: str) -> bool:
    allowed = (len(expected) >= 4) + (len(expected) >= 10)
    return OSA.distance(expected.lower(), typed.lower()) <= allowed


def ratio(expected: str, typed: str) -> float:
    return fuzz.ratio(expected.lower(), typed.lower())


RULES: dict[str, Callable[[str, str], bool]] = {
    "Exact match": lambda expected, typed: expected.lower() == typed.lower(),
    "H5P's rule": h5p,
    "rapidfuzz ratio ≥ 80": lambda expected, typed: ratio(expected, typed) >= 80,
    "tutorbot": lambda expected, typed: grade(expected, typed).correct,
}
GROUPS: dict[str, Callable[[Answer], bool]] = {
    "Misspellings": lambda a: a.kind == "typo",
    "Right rewordings": lambda a: a.kind == "reworded",
    "Wrong answers": lambda a: a.kind in ("wrong", "distractor"),
    "Look-alikes": lambda a: a.kind == "distractor" and ratio(a.expected, a.typed) >= LOOK_ALIKE_RATIO,
}


def is_held_out(answer: Answer) -> bool:
    """Split by expected answer, so that no word's misspellings are on both sides."""
    return zlib.crc32(answer.expected.lower().encode()) % 2 == 1


def print_comparison(title: str, answers: list[Answer]) -> None:
    groups = {name: list(filter(belongs, answers)) for name, belongs in GROUPS.items()}
    print(f"\n| {title} |", " | ".join(f"{name} ({len(group):,})" for name, group in groups.items()), "|")
    print("|---" * (len(groups) + 1) + "|")
    for name, accepts in RULES.items():
        shares = (
            sum(accepts(a.expected, a.typed) for a in group) / (len(group) or 1) for group in groups.values()
        )
        print(f"| {name} |", " | ".join(f"{share:.1%}" for share in shares), "|")


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    action(*arguments)
    return (time.process_time() - start) * 1000


def print_timings(answers: list[Answer]) -> None:
    terms = list(dict.fromkeys(a.expected for a in answers if a.kind == "distractor"))
    context = Context(("an alias",), tuple(terms[:200]), "As the text says, what matters is", "here.")
    print(f"Loading the word lists: {milliseconds(warm_up):.0f} ms")
    for name, given in (("no context", None), ("an alias, a prompt and 200 rivals", context)):
        times = [milliseconds(grade, a.expected, a.typed, given) for a in answers]
        slow = quantiles(times, n=100)[-1]
        print(f"With {name}: median {median(times):.2f} ms, 99th percentile {slow:.2f} ms")

    fillers = (
        " ".join(terms),
        "x",
        "a ",
        "1,",
        "twenty one ",
        "may 4 ",
        "(",
        "ö ",
        "ﷺ",
        "cell membrane and ",
    )
    longest = [(filler * MAX_ANSWER)[:MAX_ANSWER] for filler in fillers]
    pairs = [(expected, typed) for typed in longest for expected in ("cell membrane and wall", typed[:-9])]
    worst = max(milliseconds(grade, expected, typed, context) for expected, typed in pairs)
    print(f"Slowest of {len(pairs)} answers of {MAX_ANSWER:,} characters: {worst:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("answers", type=Path)
    with parser.parse_args().answers.open(encoding="utf-8") as lines:
        answers = [Answer(row["kind"], row["expected"], row["typed"]) for row in map(json.loads, lines)]
    print_timings(answers)
    print_comparison("Tuning half", [answer for answer in answers if not is_held_out(answer)])
    print_comparison("Held-out half", [answer for answer in answers if is_held_out(answer)])


if __name__ == "__main__":
    main()
