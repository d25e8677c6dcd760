"""A year of study with 50,000 stored questions, against a database with one lesson.

python -m benchmarks.history
"""

import time
from statistics import median

from sqlalchemy import insert, select

from benchmarks.timing import Terminal, duration, heading, p99, row, run, scratch_home, seconds
from tests.support.crashes import COMMAND
from tests.support.learners import AtTutor, Clock
from tutorbot.dialogue.events import Pressed, Request, Typed, Verb
from tutorbot.dialogue.replies import Ask, Report
from tutorbot.lesson.schedule import DAY
from tutorbot.sources.source import Sample
from tutorbot.store.tables import activities, answers, cards, lessons
from tutorbot.tutor.tutor import Tutor

QUESTIONS = 50_000


def study(copies: int) -> None:
    """One real lesson, a year ago, and copies of its rows spread over the year since."""
    clock = Clock()
    clock.now = time.time() - 365 * DAY
    with Tutor(clock=clock) as tutor:
        AtTutor(tutor).ask_for(Request(Sample("science"))).go_until(knows=lambda _: False).press(Verb.HOME)
        with tutor.database.writing() as db:
            rows = {
                table: [dict(r) for r in db.execute(select(table)).mappings()]
                for table in (lessons, activities, cards, answers)
            }
            for n in range(2, copies + 2):
                for table, originals in rows.items():
                    db.execute(
                        insert(table),
                        [_copy(table.name, r, n, 365 * DAY * n / (copies + 2)) for r in originals],
                    )


def _copy(table: str, original: dict[str, object], lesson: int, later: float) -> dict[str, object]:
    times = {k: v + later for k, v in original.items() if isinstance(v, float) and k != "weakness"}
    copy = {key: value for key, value in original.items() if key != "id"} | times
    if "question_id" in copy:
        copy["question_id"] = f"{lesson}{copy['question_id']}"
    return copy | {"id" if table == "lessons" else "lesson": lesson}


def in_app() -> list[float]:
    with Terminal(*COMMAND, "tui") as app:
        times = [app.until("Past lessons"), app.press("\x13").until("due for review")]
        times.append(app.press("r").until("1/12"))
        app.press("\x1b").until("Past lessons")
    return times


def turns() -> list[float]:
    """Whole lessons on a real text, with wrong answers, which cost the grader most."""
    times = []
    with Tutor() as tutor:
        learner = AtTutor(tutor)
        while len(times) < 1000:
            learner.press(Verb.HOME).ask_for(Request(Sample("history")))
            while not isinstance(learner.screen, Report):
                event = Typed("mitocondria") if isinstance(learner.screen, Ask) else Pressed(Verb.NEXT)
                times.append(seconds(lambda e=event: learner.send(e)))
    return times


def main() -> None:
    columns = []
    for copies in (0, QUESTIONS // 16):
        with scratch_home():
            study(copies)
            opening = [median(times) for times in zip(*(in_app() for _ in range(15)), strict=True)]
            commands = [median(run(*COMMAND, name)[0] for _ in range(5)) for name in ("stats", "review")]
            times = turns()
            columns.append([*opening, *commands, median(times), p99(times)])
    names = (
        "Opening the app, lists filled",
        "Progress screen",
        "Next review",
        "`tutorbot stats`",
        "`tutorbot review`",
    )
    heading("History", "One lesson", f"{QUESTIONS:,} questions", "Ratio")
    for name, small, large in zip((*names, "A turn, median", "A turn, p99"), *columns, strict=True):
        row(name, duration(small), duration(large), f"{large / small:.2f}")


if __name__ == "__main__":
    main()
