"""Routes an event: to the activity that the learner is in, or to one of the uses that start from anywhere."""

import re
from collections.abc import Callable
from dataclasses import replace

from tutorbot.dialogue.events import Input, Pressed, Request, Typed, Verb, Words
from tutorbot.dialogue.machine import Activity, step
from tutorbot.dialogue.replies import Screen
from tutorbot.sources.source import URL
from tutorbot.store import activities, learners
from tutorbot.store.activities import Saved
from tutorbot.tutor import belongings, classes, home, progress, recording, review, studying
from tutorbot.tutor.turns import OUTSIDE, Access, Position, Prepared, Turn
from tutorbot.tutor.visit import Refusal, Visit

Use = Callable[[Visit, str], Screen | None]  # None shows the activity that the learner is now in

FOR_EVERYONE: dict[Verb, Use] = {
    Verb.HOME: home.go_home,
    Verb.HELP: home.explain,
    Verb.STOP: home.stop,
    Verb.RESUME: studying.resume,
    Verb.REVIEW: review.review,
    Verb.AGAIN: review.practise_lesson,
    Verb.MISSED: review.practise_missed,
    Verb.WEAKEST: review.practise_weakest,
    Verb.REMIND: review.remind,
    Verb.STATS: progress.show,
    Verb.MYDATA: belongings.take_out,
    Verb.FORGET: belongings.forget,
    Verb.JOIN: classes.join,
}
NOT_FOR_PUPILS: dict[Verb, Use] = {
    Verb.LEARN: studying.learn,
    Verb.PRACTICE: studying.practise,
    Verb.RATE: studying.rate,
    Verb.EXPORT: belongings.export,
    Verb.DELETE: belongings.delete,
    Verb.SHARE: classes.share,
    Verb.RESULTS: classes.results,
    Verb.REVOKE: classes.revoke,
}
PUPILS_ONLY_MAY = "Your teacher's link opens that one lesson and its reviews, nothing else."
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def take_turn(
    visit: Visit, event: Input | Prepared | None, at: Position | None, last_shown: int | None
) -> Turn:
    visit.current = activities.by_id(visit.db, visit.learner.id, at.activity if at else last_shown)
    anywhere = isinstance(event, Request) or (isinstance(event, Pressed) and event.verb.works_anywhere)
    stale = at is not None and at != _position(visit.current) and event is not None and not anywhere
    screen = None
    if stale:
        visit.current = visit.current or activities.by_id(visit.db, visit.learner.id, last_shown)
        visit.say("That was meant for an earlier step, so nothing changed.")
    elif event is not None:
        try:
            screen = _route(visit, _cleaned(event))
        except Refusal as refusal:
            visit.say(str(refusal))
    shown = visit.current.id if visit.current else None
    if shown != last_shown:
        learners.change(visit.db, visit.learner.id, activity=shown)
    aside = screen is not None and visit.current is not None
    position = OUTSIDE if screen else _position(visit.current)
    screen = screen or (visit.current.state.view() if visit.current else home.view(visit))
    if visit.learner.access is Access.PUPIL:
        screen = home.without(screen, NOT_FOR_PUPILS)
    under_way = visit.current is not None and visit.current.state.under_way
    return Turn(tuple(visit.remarks), screen, position, visit.now, under_way, stale, aside)


def _route(visit: Visit, event: Input | Prepared) -> Screen | None:
    match event:
        case Pressed(verb, value) if verb in FOR_EVERYONE:
            return FOR_EVERYONE[verb](visit, value)
        case Pressed(verb, value) if verb in NOT_FOR_PUPILS:
            _refuse_pupils(visit)
            return NOT_FOR_PUPILS[verb](visit, value)
        case Request():
            _refuse_pupils(visit)
            studying.begin(visit, event)
        case Typed(text) if URL.fullmatch(text.strip()) and not visit.is_choosing:
            return _route(visit, Request(Words(text.strip())))
        case Typed() | Pressed() if visit.current:
            return _step(visit, visit.current, event)
        case Typed(text) if text.strip():
            return _route(visit, home.understand(visit, text.strip()))
        case Pressed():
            visit.say("No question is open.")
        case Typed():
            pass
        case _:
            studying.take_prepared(visit, event)
    return None


def _step(visit: Visit, saved: Saved, event: Typed | Pressed) -> Screen | None:
    taken = step(saved.state, event)
    if taken.state != saved.state:
        visit.current = activities.save(visit.db, saved, taken.state, visit.now)
    visit.remarks += taken.remarks
    for record in taken.records:
        recording.keep(visit, record, saved.lesson)
    if taken.closed:
        visit.close()
    if isinstance(taken.then, Activity) and not taken.closed:
        _refuse_pupils(visit)
        visit.interpose(taken.then)
    elif isinstance(taken.then, Activity):
        visit.open(taken.then, lesson=saved.lesson)
    elif taken.then:
        visit.confirmed = True
        return _route(visit, taken.then)
    return None


def _refuse_pupils(visit: Visit) -> None:
    if visit.learner.access is Access.PUPIL:
        raise Refusal(PUPILS_ONLY_MAY)


def _position(saved: Saved | None) -> Position:
    return Position(saved.id, saved.serial) if saved else OUTSIDE


def _cleaned(event: Input | Prepared) -> Input | Prepared:
    """Control characters could drive a terminal, and half a surrogate pair can't be stored."""
    match event:
        case Typed(text):
            return Typed(UNPRINTABLE.sub("", text))
        case Pressed(verb, value):
            return Pressed(verb, UNPRINTABLE.sub("", value))
        case Request(Words(words)):
            return replace(event, source=Words(words.encode(errors="replace").decode()))
    return event
