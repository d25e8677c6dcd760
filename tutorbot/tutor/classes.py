"""One link for a class: a frozen lesson, and its pooled results for the teacher alone."""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from tutorbot.dialogue import report
from tutorbot.dialogue.choosing import Choosing, Offer, Option
from tutorbot.dialogue.events import Mode, Pressed, Request, Stored, Verb, Words
from tutorbot.dialogue.lesson import Lesson
from tutorbot.dialogue.records import Published
from tutorbot.dialogue.replies import Action, Attachment, Bar, Group, Invitation, Report, Row
from tutorbot.exports.formats import Format, file_name
from tutorbot.exports.table import csv_bytes
from tutorbot.lesson.gain import Result
from tutorbot.lesson.plan import questions_of
from tutorbot.store import answers, lessons, ratings, shares
from tutorbot.store.lessons import Summary
from tutorbot.store.shares import Share
from tutorbot.tutor import studying
from tutorbot.tutor.progress import plural
from tutorbot.tutor.turns import Access
from tutorbot.tutor.visit import Refusal, Visit, as_id

LISTED = 5
LINK_REFUSED = "This link is closed or full, or you have used it before. Ask your teacher for a new one."
WHAT_THE_TEACHER_SEES = (
    "Your teacher shared this lesson. They will see your name, your scores in its tests and first review, "
    "and which questions the class missed or flagged. They won't see what you type."
)
CSV_HEADER = (
    *("pupil", "finished", "questions", "before", "after_new", "after_practised", "gain"),
    *("gain_as_taken", "review_right", "review_questions"),
)


def share(visit: Visit, words: str) -> None:
    """Shares the source named, else the one being studied."""
    if visit.learner.access is Access.OWNER:
        raise Refusal("Only the Telegram bot can share a lesson with a class.")
    current, request = visit.current, Request()
    if words:
        request = Request(Words(words))
    elif current and current.lesson:
        request = Request(Stored(visit.lesson("").document))
    elif current and isinstance(current.state, Choosing):
        request = current.state.request
    elif current and isinstance(current.state, Offer):
        return visit.interpose(current.state.for_mode(Mode.SHARE))
    return studying.begin(visit, replace(request, mode=Mode.SHARE))


def publish(visit: Visit, lesson: Published) -> None:
    token, seats = secrets.token_urlsafe(18), visit.settings.telegram.class_size
    shares.add(visit.db, visit.learner.id, lesson, token, seats)
    text = f"Send this link to your class; it admits {plural(seats, 'pupil')}. /results shows how they did."
    visit.remarks.append(Invitation(text, token))


def join(visit: Visit, token: str) -> None:
    found = shares.by_token(visit.db, token)
    if found and (lesson := lessons.joined(visit.db, visit.learner.id, found.id)):
        return studying.resume(visit, str(lesson))
    if found and found.teacher == visit.learner.id:
        raise Refusal(
            "That is your own link, and your answers would count as a pupil's. /results shows theirs."
        )
    seat = shares.take_seat(visit.db, found, visit.learner.id) if found else None
    if found is None or seat is None:
        raise Refusal(LINK_REFUSED)
    shared = found.lesson
    visit.say(WHAT_THE_TEACHER_SEES)
    # Half the class takes each form first, so a form that happens to be easier cancels out.
    plan = shared.plan if seat % 2 else shared.plan.swapped()
    return studying.start(visit, Lesson(shared.title, shared.credit, plan), shared.document, found.id)


def results(visit: Visit, wanted: str) -> Report:
    """`wanted` may hold a share's number, and "csv"."""
    words = wanted.lower().split()
    found = _own(visit, next((word for word in words if word != "csv"), ""))
    pupils = lessons.of_share(visit.db, found.id)
    repeated = found.lesson.plan.repeated
    if "csv" in words:
        table = csv_bytes(CSV_HEADER, [_csv_row(name, lesson, repeated) for name, lesson in pupils])
        visit.remarks.append(Attachment(file_name(f"{found.lesson.title} results", Format.CSV), table))
    done = [lesson for _, lesson in pupils if lesson.finished_at]
    pooled = sum((lesson.result for lesson in done), Result())
    link = "The link is closed." if found.revoked else f"{plural(found.seats - found.joined, 'place')} left."
    lines, bars = [f"{len(done)} of {plural(len(pupils), 'pupil')} finished. {link}"], []
    if pooled.tally.total:
        lines += report.summary(pooled, repeated, pooled=True)
        later = Bar(
            "Days later", sum(lesson.retained for lesson in done), sum(lesson.retained_of for lesson in done)
        )
        bars += [*report.bars(pooled.tally, repeated), *([later] if later.total else [])]
    actions = [Action(Verb.RESULTS, "CSV", f"{found.id} csv"), Action(Verb.HOME, "Home")]
    actions += [] if found.revoked else [Action(Verb.REVOKE, "Close the link", str(found.id))]
    return Report(found.lesson.title, tuple(lines), tuple(actions), tuple(bars), _groups(visit, found))


def revoke(visit: Visit, number: str) -> None:
    found = _own(visit, number)
    if not visit.confirmed:
        text = (
            f"Close the link to “{found.lesson.title}”? Nobody new can join; pupils who have joined carry on."
        )
        yes = Option("Close it", Pressed(Verb.REVOKE, str(found.id)))
        return visit.interpose(Offer(text, (yes,), decline="Keep it open"))
    shares.revoke(visit.db, found.id)
    return visit.say("The link is closed.")


def _own(visit: Visit, number: str) -> Share:
    found = shares.of_teacher(visit.db, visit.learner.id, as_id(number) if number else None)
    if found is None:
        raise Refusal("You have shared no such lesson. /share makes a link for a class.")
    return found


def _groups(visit: Visit, found: Share) -> tuple[Group, ...]:
    questions = {question.id: question for question in questions_of(found.lesson.plan.pairs)}

    def most(counts: Counter[str], detail: Callable[[str], str]) -> tuple[Row, ...]:
        top = [id for id, _ in counts.most_common() if id in questions][:LISTED]
        return tuple(
            Row(n, questions[id].prompt, f"Answer: {questions[id].answer} · {detail(id)}")
            for n, id in enumerate(top, 1)
        )

    missed, asked = answers.post_test_counts(visit.db, found.id)
    flags = ratings.flag_counts(visit.db, found.id)
    others = [
        (id, title) for id, title in shares.titles(visit.db, visit.learner.id, 4 * LISTED) if id != found.id
    ]
    groups = (
        Group(
            "Most missed after studying", most(missed, lambda id: f"missed by {missed[id]} of {asked[id]}")
        ),
        Group("Most flagged", most(flags, lambda id: f"flagged by {flags[id]}")),
        Group(
            "Your other classes",
            tuple(Row(i, t, actions=(Action(Verb.RESULTS, "Results", str(i)),)) for i, t in others),
        ),
    )
    return tuple(group for group in groups if group.rows)


def _csv_row(name: str, lesson: Summary, repeated: bool) -> list[str | int]:
    tally = lesson.result.tally
    row: list[str | int] = [name, "yes" if lesson.finished_at else "no"]
    if lesson.finished_at and repeated:
        row += [tally.total, tally.before, "", tally.practised, "", ""]
    elif lesson.finished_at:
        row += [
            tally.total,
            tally.before,
            tally.after,
            tally.practised,
            round(tally.gain),
            round(lesson.result.as_taken.gain),
        ]
    if lesson.reviewed_at:
        row += [lesson.retained, lesson.retained_of]
    return row + [""] * (len(CSV_HEADER) - len(row))
