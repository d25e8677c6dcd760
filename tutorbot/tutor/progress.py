"""Progress: the gain of each lesson and of all together, retention, what is due and what is weak."""

from dataclasses import asdict
from math import ceil, inf
from typing import Any

from sqlalchemy import Connection

from tutorbot.dialogue import report
from tutorbot.dialogue.events import Verb
from tutorbot.dialogue.replies import Action, Bar, Group, Report, Row
from tutorbot.lesson.gain import Result, signed
from tutorbot.lesson.schedule import DAY
from tutorbot.store import cards, lessons
from tutorbot.store.lessons import LessonKind, Summary
from tutorbot.store.takeout import timestamp
from tutorbot.tutor.turns import Access
from tutorbot.tutor.visit import Visit, as_id

LESSONS_A_PAGE = 8
WEAKEST = 5


def show(visit: Visit, page: str) -> Report:
    db, learner = visit.db, visit.learner.id
    number = max(as_id(page), 1)
    listed = lessons.finished(db, learner, LESSONS_A_PAGE + 1, (number - 1) * LESSONS_A_PAGE)
    count, pooled, retained, retained_of = lessons.pooled(db, learner)
    weakest = cards.weakest(db, learner, WEAKEST)
    lines, bars = [whats_due(db, learner, visit.now)], []
    if pooled.tally.total:
        lines += [
            f"Over {plural(count, 'lesson')}: {report.counts(pooled.tally)}",
            *pooled.in_words(pooled=count > 1),
        ]
        bars += [
            *report.bars(pooled.tally),
            *([Bar("Days later", retained, retained_of)] if retained_of else []),
        ]
    groups = (
        Group("Lessons", tuple(lesson_row(lesson, visit.now) for lesson in listed[:LESSONS_A_PAGE])),
        Group(
            "Weakest questions", tuple(Row(n, c.question.prompt, c.title) for n, c in enumerate(weakest, 1))
        ),
    )
    switch = "off" if visit.wants_reminders else "on"
    actions = {
        Action(Verb.HOME, "Home"): True,
        Action(Verb.REVIEW, "Review"): (cards.next_due(db, learner) or inf) <= visit.now,
        Action(Verb.WEAKEST, "Practise the weakest"): bool(weakest),
        Action(Verb.STATS, "Older lessons", str(number + 1)): len(listed) > LESSONS_A_PAGE,
        Action(Verb.REMIND, f"Turn reminders {switch}", switch): visit.learner.access is not Access.OWNER,
        Action(Verb.MYDATA, "Export my data"): True,
    }
    offered = tuple(action for action, applies in actions.items() if applies)
    return Report(
        "Progress", tuple(lines), offered, tuple(bars), tuple(group for group in groups if group.rows)
    )


def figures(db: Connection, learner: str, now: float) -> dict[str, Any]:
    """The same, for programs."""
    count, pooled, retained, retained_of = lessons.pooled(db, learner)
    change = pooled.tally.normalised_change if count > 1 else None
    return {
        "lessons": [_lesson_figures(lesson) for lesson in lessons.finished(db, learner)],
        "pooled": {"lessons": count, **_gain_figures(pooled, count > 0), "normalised_change": change},
        "retention": {"right": retained, "total": retained_of},
        "due": cards.count_due(db, learner, now, exact=True),
        "next_due": timestamp(cards.next_due(db, learner)),
        "weakest": [
            {"prompt": card.question.prompt, "answer": card.question.answer, "lesson": card.lesson}
            for card in cards.weakest(db, learner, WEAKEST)
        ],
    }


def lesson_row(lesson: Summary, now: float) -> Row:
    id, tally = str(lesson.id), lesson.result.tally
    delete = Action(Verb.DELETE, "Delete", id)
    if lesson.finished_at is None:
        detail = f"begun {_ago(now - lesson.started_at)}"
        return Row(lesson.id, lesson.title, detail, actions=(Action(Verb.RESUME, "Resume", id), delete))
    gain, as_taken = round(tally.gain), round(lesson.result.as_taken.gain)
    outcome = {
        LessonKind.TWO_FORMS: f"gain {signed(gain)} points"
        + (f" ({signed(as_taken)} before corrections)" if as_taken != gain else ""),
        LessonKind.REPEATED: f"{tally.before}/{tally.total} to {tally.after}/{tally.total}",
        LessonKind.PRACTICE: "practice",
    }[lesson.kind]
    bars = test_bars(lesson)
    if lesson.reviewed_at and lesson.retained_of:
        bars += (Bar(days_later(lesson, lesson.reviewed_at), lesson.retained, lesson.retained_of),)
    actions = (Action(Verb.RESUME, "Report", id), Action(Verb.AGAIN, "Practise", id), delete)
    return Row(
        lesson.id, lesson.title, f"{outcome}, {_ago(now - lesson.finished_at)}", actions=actions, bars=bars
    )


def test_bars(lesson: Summary) -> tuple[Bar, ...]:
    tally = lesson.result.tally
    return report.bars(tally, lesson.kind is LessonKind.REPEATED) if tally.total else ()


def days_later(lesson: Summary, moment: float) -> str:
    return f"{plural(round((moment - (lesson.finished_at or moment)) / DAY), 'day')} later"


def whats_due(db: Connection, learner: str, now: float) -> str:
    if due := cards.count_due(db, learner, now):
        return "1 question is due for review." if due == 1 else f"{capped(due)} questions are due for review."
    next_due = cards.next_due(db, learner)
    if next_due is None:
        return "Nothing is due. A lesson's first review comes two days after it."
    hours = ceil((next_due - now) / 3600)
    wait = plural(hours, "hour") if hours < 24 else plural(round(hours / 24), "day")
    return f"Nothing is due. The next review is in {wait}."


def capped(due: int) -> str:
    return f"{due:,}+" if due >= cards.COUNT_UP_TO else str(due)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _ago(seconds: float) -> str:
    for unit, length in (("day", DAY), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{plural(int(seconds // length), unit)} ago"
    return "just now"


def _lesson_figures(lesson: Summary) -> dict[str, Any]:
    reviewed = {"at": timestamp(lesson.reviewed_at), "right": lesson.retained, "total": lesson.retained_of}
    about = {
        "id": lesson.id,
        "title": lesson.title,
        "kind": lesson.kind,
        "finished": timestamp(lesson.finished_at),
    }
    gain = _gain_figures(lesson.result, lesson.kind is LessonKind.TWO_FORMS)
    return {**about, **gain, "first_review": reviewed if lesson.reviewed_at else None}


def _gain_figures(result: Result, measured: bool) -> dict[str, Any]:
    gain = {
        "gain": result.tally.gain,
        "interval": result.tally.interval,
        "gain_as_taken": result.as_taken.gain,
    }
    return asdict(result.tally) | (gain if measured else dict.fromkeys(gain))
