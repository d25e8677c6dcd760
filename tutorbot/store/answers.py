"""Every answer given, and the grades that learners overruled."""

from collections import Counter, defaultdict
from dataclasses import replace

from sqlalchemy import Connection, and_, func, insert, select

from tutorbot.dialogue.records import Answered, Overruled
from tutorbot.dialogue.replies import Phase
from tutorbot.grading.verdict import Outcome
from tutorbot.questions.question import Question
from tutorbot.store.database import upsert
from tutorbot.store.tables import answers, lessons, overrides


def add(db: Connection, learner: str, lesson: int | None, answer: Answered, now: float) -> None:
    values = {"learner": learner, "lesson": lesson, "question_id": answer.question, "answered_at": now}
    values |= {"phase": answer.phase, "typed": answer.typed, "outcome": answer.outcome, "hints": answer.hints}
    db.execute(insert(answers), values)


def overrule(db: Connection, learner: str, change: Overruled) -> None:
    upsert(
        db,
        overrides,
        learner=learner,
        question_id=change.question,
        typed=change.typed,
        correct=change.correct,
    )


def with_accepted(db: Connection, learner: str, questions: list[Question]) -> list[Question]:
    """The questions, each also accepting what this learner called right before."""
    ids = [question.id for question in questions]
    query = select(overrides).where(overrides.c.learner == learner, overrides.c.question_id.in_(ids))
    accepted = defaultdict(list)
    for row in db.execute(query.where(overrides.c.correct)):
        accepted[row.question_id].append(row.typed)
    return [replace(q, context=q.context.accepting(accepted[q.id])) for q in questions]


def post_test_counts(db: Connection, share: int) -> tuple[Counter[str], Counter[str]]:
    """How often a class missed each question, and how often it was asked."""
    same_answer = and_(
        *(overrides.c[name] == answers.c[name] for name in ("learner", "question_id", "typed"))
    )
    right = func.coalesce(overrides.c.correct, answers.c.outcome == Outcome.CORRECT).label("right")
    query = select(answers.c.question_id, right).select_from(
        answers.join(lessons).outerjoin(overrides, same_answer)
    )
    rows = db.execute(query.where(lessons.c.share == share, answers.c.phase == Phase.POST_TEST)).all()
    return Counter(row.question_id for row in rows if not row.right), Counter(row.question_id for row in rows)
