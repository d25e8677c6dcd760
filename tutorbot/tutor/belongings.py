"""What is the learner's to take away or destroy: their questions, their lessons, all their data."""

import json

from tutorbot.dialogue.choosing import Offer, Option
from tutorbot.dialogue.events import Pressed, Verb
from tutorbot.dialogue.lesson import Lesson
from tutorbot.dialogue.replies import Action, Attachment, Message, Report
from tutorbot.exports import formats
from tutorbot.exports.formats import Format
from tutorbot.exports.quiz import Quiz
from tutorbot.store import activities, cards, documents, learners, lessons, takeout
from tutorbot.store.lessons import Summary
from tutorbot.tutor import progress
from tutorbot.tutor.visit import Refusal, Visit

FORMATS = {
    Format.APKG: "Anki deck (.apkg)",
    Format.GIFT: "Moodle questions (GIFT)",
    Format.CSV: "Spreadsheet (CSV)",
    Format.HTML: "Printable worksheet (HTML)",
}


def export(visit: Visit, wanted: str) -> None:
    """`wanted` may hold a lesson's number and a format."""
    words = wanted.lower().split()
    format = next((Format(word) for word in words if word in tuple(Format)), None)
    number = next((word for word in words if word.isdecimal()), "")
    if not number and not (visit.current and visit.current.lesson):
        number = "".join(str(latest.id) for latest in lessons.finished(visit.db, visit.learner.id, limit=1))
    lesson = _own(visit, number)
    if format is None:
        options = (Option(label, Pressed(Verb.EXPORT, f"{lesson.id} {f}")) for f, label in FORMATS.items())
        return visit.interpose(Offer("Export the questions as what?", tuple(options)))
    questions = [
        card.question for card in cards.of_lesson(visit.db, lesson.id, asked_only=bool(lesson.finished_at))
    ]
    if not questions:
        raise Refusal("That lesson has no questions left to export.")
    saved, forms = activities.of_lesson(visit.db, lesson.id), None
    if saved and isinstance(saved.state, Lesson) and not saved.state.plan.repeated:
        plan, kept = saved.state.plan, {question.id for question in questions}
        pairs = [pair for pair in saved.state.sheet.pairs() if pair.ids <= kept]
        forms = (plan.in_order(pair.a for pair in pairs), plan.in_order(pair.b for pair in pairs))
    data = formats.export(Quiz(lesson.title, lesson.credit, questions, forms), format)
    return visit.remarks.append(Attachment(formats.file_name(lesson.title, format), data))


def delete(visit: Visit, number: str) -> None:
    lesson = _own(visit, number)
    if not visit.confirmed:
        text = f"Delete “{lesson.title}”, with its answers and reviews? That can't be undone."
        yes = Option("Delete it", Pressed(Verb.DELETE, str(lesson.id)))
        return visit.interpose(Offer(text, (yes,), decline="Keep it"))
    lessons.remove(visit.db, lesson.id)
    activities.remove_mixed(visit.db, visit.learner.id)
    documents.release(visit.db, visit.learner.id, lesson.document)
    visit.current = activities.by_id(visit.db, visit.learner.id, visit.current.id if visit.current else None)
    return visit.say("Deleted.")


def take_out(visit: Visit, _: str) -> Report | None:
    data = json.dumps(takeout.everything(visit.db, visit.learner.id), ensure_ascii=False, indent=1)
    visit.remarks.append(Attachment("tutorbot-data.json", data.encode()))
    return None if visit.current else progress.show(visit, "")


def forget(visit: Visit, _: str) -> Message | None:
    if not visit.confirmed:
        text = "Erase all your lessons, answers, ratings and texts? That can't be undone."
        visit.interpose(
            Offer(text, (Option("Erase everything", Pressed(Verb.FORGET)),), decline="Keep my data")
        )
        return None
    learners.erase(visit.db, visit.learner.id)
    visit.current, visit.erased = None, True
    return Message("All your data is erased.", (Action(Verb.HOME, "Start afresh"),))


def _own(visit: Visit, number: str) -> Summary:
    lesson = visit.lesson(number)
    if lesson.as_pupil:
        raise Refusal("That lesson is your teacher's, so it can't be exported or deleted.")
    return lesson
