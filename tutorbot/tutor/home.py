"""Home: what there is to resume, review or begin."""

from collections.abc import Collection
from dataclasses import replace

from tutorbot.dialogue.events import Pressed, Request, Verb, Words
from tutorbot.dialogue.lesson import ABOUT
from tutorbot.dialogue.replies import Action, Group, Home, Report, Row, Screen
from tutorbot.sources.samples import SAMPLES
from tutorbot.store import cards, lessons
from tutorbot.store.activities import Role
from tutorbot.store.lessons import Summary
from tutorbot.tutor import progress
from tutorbot.tutor.turns import Access
from tutorbot.tutor.visit import Refusal, Visit, as_id

LISTED = 8


def view(visit: Visit) -> Home:
    db, learner = visit.db, visit.learner
    is_pupil = learner.access is Access.PUPIL
    unfinished, past = lessons.unfinished(db, learner.id)[:LISTED], lessons.finished(db, learner.id, LISTED)
    samples = [] if is_pupil else [_sample(key, title) for key, title in SAMPLES.items()]
    listed = {
        "Unfinished": [_lesson(visit, summary) for summary in unfinished],
        "Samples": samples,
        "Past lessons": [_lesson(visit, summary) for summary in past],
    }
    numbers = iter(range(1, 3 * LISTED))
    groups = tuple(
        Group(heading, tuple(replace(row, number=next(numbers)) for row in rows))
        for heading, rows in listed.items()
        if rows
    )
    due = cards.count_due(db, learner.id, visit.now)
    actions = [Action(Verb.REVIEW, f"Review ({progress.capped(due)} due)")] if due else []
    if past or unfinished:
        actions += [Action(Verb.STATS, "Progress"), Action(Verb.RATE, "Rate questions")]
    text = (
        "Your lessons."
        if is_pupil
        else "What would you like to learn? Give me a topic, a link, a file or a text."
    )
    return Home(text, groups, tuple(actions))


def understand(visit: Visit, text: str) -> Pressed | Request:
    """Words typed at home: the number of a row, or a source."""
    if text.isdecimal() and len(text) <= 2:
        rows = {row.number: row for group in view(visit).groups for row in group.rows}
        if as_id(text) not in rows:
            raise Refusal(f"There is no number {text} in the list.")
        return rows[int(text)].actions[0].event
    if not any(character.isalnum() for character in text):
        raise Refusal("No question is open.")
    return Request(Words(text))


def go_home(visit: Visit, _: str) -> None:
    visit.go(None)


def stop(visit: Visit, _: str) -> None:
    if visit.current and visit.current.state.under_way:
        kept = visit.current.role is not Role.PASSING
        visit.say("Stopped. Your place is saved." if kept else "Stopped.")
    visit.go(None)


def explain(visit: Visit, mistyped: str) -> None:
    visit.say(f"There is no command {mistyped}; /help lists them." if mistyped else ABOUT)


def without(screen: Screen, verbs: Collection[Verb]) -> Screen:
    def kept(actions: tuple[Action, ...]) -> tuple[Action, ...]:
        return tuple(action for action in actions if action.verb not in verbs)

    if not isinstance(screen, Home | Report):
        return screen
    groups = tuple(
        Group(g.heading, tuple(replace(r, actions=kept(r.actions)) for r in g.rows)) for g in screen.groups
    )
    return replace(screen, groups=groups, actions=kept(screen.actions))


def _sample(key: str, title: str) -> Row:
    source = f"sample:{key}"
    return Row(
        0,
        title,
        key,
        actions=(Action(Verb.LEARN, "Learn", source), Action(Verb.PRACTICE, "Practise", source)),
    )


def _lesson(visit: Visit, summary: Summary) -> Row:
    return replace(progress.lesson_row(summary, visit.now), bars=())
