"""Beginning and resuming lessons."""

from dataclasses import replace

from tutorbot.dialogue.choosing import Choosing, Offer, Option
from tutorbot.dialogue.events import Mode, Request, Words
from tutorbot.dialogue.lesson import Lesson
from tutorbot.dialogue.practice import Practice
from tutorbot.dialogue.rating import Rating
from tutorbot.dialogue.replies import Notice, Working
from tutorbot.lesson.plan import questions_of
from tutorbot.store import activities, cards, lessons
from tutorbot.store.activities import Role
from tutorbot.store.lessons import LessonKind
from tutorbot.tutor.turns import Dealt, Failed, Prepared, Ready, Unfinished
from tutorbot.tutor.visit import Refusal, Visit


def learn(visit: Visit, words: str) -> None:
    begin(visit, Request(Words(words) if words else None))


def practise(visit: Visit, words: str) -> None:
    begin(visit, Request(Words(words) if words else None, Mode.PRACTICE))


def rate(visit: Visit, _: str) -> None:
    visit.open(Rating())


def begin(visit: Visit, request: Request) -> None:
    asked = visit.current.state if visit.current else None
    if isinstance(asked, Choosing) and asked.request.source is None and request == Request(request.source):
        request = replace(asked.request, source=request.source) if request.source else request
    interrupts = visit.current and visit.current.state.under_way and request.mode is not Mode.SHARE
    if interrupts and request.source and not visit.confirmed:
        text = "You are in the middle of something. Put it aside, and start on this instead?"
        visit.interpose(Offer(text, (Option("Start the new one", request),), decline="Carry on"))
    else:
        visit.interpose(Choosing(request))


def resume(visit: Visit, number: str) -> None:
    if number:
        return visit.go(activities.of_lesson(visit.db, visit.lesson(number).id))
    if visit.current and isinstance(visit.current.state.view(), Working):
        return None
    while visit.current and visit.current.parent and not visit.current.state.under_way:
        visit.close()
    if visit.current and visit.current.state.under_way:
        return None
    latest = activities.latest_unfinished(visit.db, visit.learner.id)
    if latest is None:
        raise Refusal("You have nothing unfinished.")
    return visit.go(latest)


def take_prepared(visit: Visit, prepared: Prepared) -> None:
    waiting = visit.current
    if waiting is None or not isinstance(waiting.state.view(), Working):
        return
    match prepared:
        case Failed(message):
            visit.remarks.append(Notice(message, error=True))
            visit.close()
        case Dealt(candidates) if isinstance(waiting.state, Rating):
            visit.current = activities.save(visit.db, waiting, waiting.state.dealt(candidates), visit.now)
        case Unfinished(lesson):
            visit.say("Picking up your unfinished lesson on this text.")
            resume(visit, str(lesson))
        case Ready(activity, document, notes):
            if isinstance(activity, Lesson | Practice):
                start(visit, activity, document)
            else:
                visit.interpose(activity)
            visit.remarks += [Notice(note) for note in notes]


def start(visit: Visit, activity: Lesson | Practice, document: str, share: int | None = None) -> None:
    if isinstance(activity, Lesson):
        kind = LessonKind.REPEATED if activity.plan.repeated else LessonKind.TWO_FORMS
        questions = activity.plan.in_order(questions_of(activity.plan.pairs))
        visit.remarks.append(activity.introduction())
    else:
        kind, questions = LessonKind.PRACTICE, [item.question for item in activity.drill.queue]
    about = {"document": document, "title": activity.title, "credit": activity.credit, "kind": kind}
    lesson = lessons.add(
        visit.db, learner=visit.learner.id, started_at=visit.now, share=share, as_pupil=bool(share), **about
    )
    cards.add(visit.db, visit.learner.id, lesson, questions)
    visit.open(activity, Role.LESSON, lesson)
