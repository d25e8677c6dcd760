"""Keeps the records of a step."""

from tutorbot.dialogue.records import (
    Answered,
    Finished,
    Overruled,
    Published,
    Rated,
    Recalled,
    Record,
    Retained,
    Unrated,
)
from tutorbot.dialogue.replies import Phase
from tutorbot.grading.verdict import Outcome
from tutorbot.lesson.gain import Result
from tutorbot.lesson.schedule import FIRST_REVIEW_AFTER, reschedule
from tutorbot.store import answers, cards, learners, lessons, ratings
from tutorbot.tutor import classes
from tutorbot.tutor.visit import Visit


def keep(visit: Visit, record: Record, lesson: int | None) -> None:
    db, learner, now = visit.db, visit.learner.id, visit.now
    match record:
        case Answered():
            answers.add(db, learner, lesson, record, now)
            learners.change(db, learner, studied_at=now)
            if record.phase is not Phase.PRE_TEST:  # not knowing yet is no weakness
                cards.weigh(db, learner, record.question, missed=record.outcome is not Outcome.CORRECT)
        case Overruled():
            answers.overrule(db, learner, record)
            cards.weigh(db, learner, record.question, missed=not record.correct)
        case Rated():
            ratings.put(db, learner, record, now)
        case Unrated(question):
            ratings.remove(db, learner, question)
        case Recalled(question, recall):
            cards.schedule(
                db, learner, question, *reschedule(cards.memory(db, learner, question), recall, now)
            )
        case Finished(asked, result) if lesson:
            finished_at = lessons.finish(db, lesson, result or Result(), now)
            cards.schedule_first(db, lesson, asked, finished_at + FIRST_REVIEW_AFTER)
        case Retained(right, total) if lesson:
            lessons.note_retention(db, lesson, right, total, now)
        case Published():
            classes.publish(visit, record)
