"""One turn of one learner, inside one transaction: where they are, and what they have been told."""

from dataclasses import dataclass, field

from sqlalchemy import Connection

from tutorbot.dialogue.choosing import Choosing, Offer
from tutorbot.dialogue.machine import Activity
from tutorbot.dialogue.replies import Notice, Remark
from tutorbot.settings import Settings
from tutorbot.store import activities, lessons
from tutorbot.store.activities import Role, Saved
from tutorbot.store.lessons import Summary
from tutorbot.tutor.turns import Learner


class Refusal(Exception):
    """A request can't be met; the learner is told why, and stays where they are."""


@dataclass
class Visit:
    db: Connection
    learner: Learner
    settings: Settings
    now: float
    wants_reminders: bool
    current: Saved | None = None
    remarks: list[Remark] = field(default_factory=list)
    confirmed: bool = False  # the event is the learner's choice from an Offer
    erased: bool = False

    @property
    def is_choosing(self) -> bool:
        return self.current is not None and isinstance(self.current.state, Choosing | Offer)

    def say(self, text: str) -> None:
        self.remarks.append(Notice(text))

    def go(self, saved: Saved | None) -> None:
        """Leaves for another activity, or for home."""
        while self.current and self.current.role is Role.PASSING:
            self.close()
        self.current = saved

    def open(self, state: Activity, role: Role = Role.PASSING, lesson: int | None = None) -> None:
        self.go(activities.add(self.db, self.learner.id, state, role, lesson, None, self.now))

    def interpose(self, state: Activity) -> None:
        """Opens an activity that leads back here when it closes."""
        while self.is_choosing:
            self.close()
        parent = self.current.id if self.current else None
        self.current = activities.add(self.db, self.learner.id, state, Role.PASSING, None, parent, self.now)

    def close(self) -> None:
        closed = self.current
        if closed and closed.role is not Role.LESSON:
            activities.remove(self.db, closed)
        self.current = activities.by_id(self.db, self.learner.id, closed.parent if closed else None)

    def lesson(self, number: str) -> Summary:
        """The learner's lesson with this number, or else the one that they are in."""
        id = as_id(number) if number else self.current and self.current.lesson
        found = lessons.by_id(self.db, self.learner.id, id) if id else None
        if found is None:
            raise Refusal(
                "You have no such lesson." if number else "Open a lesson first, or give its number."
            )
        return found


def as_id(number: str) -> int:
    """0, which no row has, for anything but a number that the database can hold."""
    return int(number) if number.isdecimal() and len(number) < 10 else 0
