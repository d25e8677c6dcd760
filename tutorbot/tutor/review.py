"""Spaced review, practice on demand, and reminders."""

from sqlalchemy import Connection

from tutorbot.dialogue import report
from tutorbot.dialogue.drill import Drill, Item
from tutorbot.dialogue.lesson import Lesson
from tutorbot.dialogue.practice import Practice, Purpose
from tutorbot.dialogue.replies import Phase
from tutorbot.lesson.schedule import reminder_slot
from tutorbot.store import activities, answers, cards, learners, ratings
from tutorbot.store.activities import Role
from tutorbot.store.cards import StoredCard
from tutorbot.store.lessons import Summary
from tutorbot.tutor import progress
from tutorbot.tutor.turns import Access
from tutorbot.tutor.visit import Refusal, Visit

AT_A_TIME = 20


def review(visit: Visit, _: str) -> None:
    db, learner = visit.db, visit.learner.id
    if begun := activities.review(db, learner):
        if isinstance(begun.state, Practice):  # questions may have been flagged elsewhere since
            begun = activities.save(
                db, begun, begun.state.without(ratings.refused(db, learner)[0]), visit.now
            )
        if begun.state.under_way:
            return visit.go(begun)
        activities.remove(db, begun)
        visit.go(None)
    due = cards.due(db, learner, visit.now, AT_A_TIME)
    if not due:
        raise Refusal(progress.whats_due(db, learner, visit.now))
    if due[0].reviewed:
        drill = _drill(visit, Phase.REVIEW, [card for card in due if card.reviewed])
        return visit.open(Practice("Review", Purpose.REVIEW, drill), Role.REVIEW)
    lesson = visit.lesson(str(due[0].lesson))
    drill = _drill(visit, Phase.REVIEW, cards.of_lesson(db, lesson.id))
    earlier, label = progress.test_bars(lesson), progress.days_later(lesson, visit.now)
    first = Practice(lesson.title, Purpose.FIRST_REVIEW, drill, lesson.credit, earlier, label)
    return visit.open(first, Role.REVIEW, lesson.id)


def practise_lesson(visit: Visit, number: str) -> None:
    lesson = _finished(visit, number)
    _practise(visit, lesson.title, cards.of_lesson(visit.db, lesson.id), lesson.id)


def practise_missed(visit: Visit, number: str) -> None:
    lesson = _finished(visit, number)
    saved = activities.of_lesson(visit.db, lesson.id)
    missed = report.missed(saved.state.sheet) if saved and isinstance(saved.state, Lesson) else set()
    chosen = [card for card in cards.of_lesson(visit.db, lesson.id) if card.question.id in missed]
    _practise(visit, lesson.title, chosen, lesson.id)


def practise_weakest(visit: Visit, _: str) -> None:
    _practise(visit, "Your weakest questions", cards.weakest(visit.db, visit.learner.id, AT_A_TIME), None)


def remind(visit: Visit, wish: str) -> None:
    if visit.learner.access is Access.OWNER:
        raise Refusal("Only the Telegram bot can send reminders.")
    visit.wants_reminders = {"on": True, "off": False}.get(wish.lower(), not visit.wants_reminders)
    learners.change(visit.db, visit.learner.id, wants_reminders=visit.wants_reminders)
    on = "Reminders are on: at most one a day, when a review is due, at the time when you last studied."
    visit.say(on if visit.wants_reminders else "Reminders are off.")


def claim_reminders(db: Connection, now: float) -> list[tuple[str, str]]:
    claimed = []
    for row in learners.wanting_reminders(db):
        slot = reminder_slot(row.studied_at, row.reminded_at, now)
        if slot and cards.count_due(db, row.id, now):
            learners.change(db, row.id, reminded_at=slot)
            claimed.append((row.id, progress.whats_due(db, row.id, now)))
    return claimed


def _finished(visit: Visit, number: str) -> Summary:
    lesson = visit.lesson(number)
    if lesson.finished_at is None:
        raise Refusal("Finish that lesson first: practising its questions now would spoil its post-test.")
    return lesson


def _practise(visit: Visit, title: str, chosen: list[StoredCard], lesson: int | None) -> None:
    if not chosen:
        raise Refusal("There is nothing to practise there.")
    visit.open(Practice(title, Purpose.EXTRA, _drill(visit, Phase.PRACTICE, chosen)), lesson=lesson)


def _drill(visit: Visit, phase: Phase, chosen: list[StoredCard]) -> Drill:
    questions = answers.with_accepted(visit.db, visit.learner.id, [card.question for card in chosen])
    return Drill(phase, tuple(Item(q, card.title) for q, card in zip(questions, chosen, strict=True)))
