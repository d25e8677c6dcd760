"""What passes between a front-end and the tutor, besides the dialogue's events and replies."""

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from tutorbot.dialogue.replies import Notice, Remark, Screen

if TYPE_CHECKING:  # the first screen must not wait for the grader
    from tutorbot.dialogue.machine import Activity
    from tutorbot.dialogue.rating import Candidate


class Access(Enum):
    OWNER = "owner"  # sits at the machine: may read its files and its network
    MEMBER = "member"  # may bring uploads and public pages, and share lessons
    PUPIL = "pupil"  # may only take shared lessons and review them


@dataclass(frozen=True)
class Learner:
    id: str
    access: Access
    name: str = ""


TERMINAL = Learner("terminal", Access.OWNER)


@dataclass(frozen=True)
class Position:
    """One state of one activity. An event sent at a position that has passed does nothing."""

    activity: int
    serial: int


OUTSIDE = Position(0, 0)  # of any activity: at home, or looking at progress


@dataclass(frozen=True)
class Turn:
    remarks: tuple[Remark, ...]
    screen: Screen
    position: Position
    time: float
    under_way: bool = False  # the learner is in the middle of a lesson, practice or preview
    stale: bool = False  # the event came too late, and nothing changed
    aside: bool = False  # a look at progress or results; the learner's activity is still open behind it

    @property
    def error(self) -> str:
        return next((r.text for r in self.remarks if isinstance(r, Notice) and r.error), "")


# What `Tutor.prepare` comes to. Each can be pickled, so that a worker process can do the preparing.


@dataclass(frozen=True)
class Ready:
    activity: "Activity"
    document: str = ""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Unfinished:
    """The learner already has a lesson under way on this text."""

    lesson: int


@dataclass(frozen=True)
class Dealt:
    candidates: tuple["Candidate", ...]


@dataclass(frozen=True)
class Failed:
    message: str


Prepared = Ready | Unfinished | Dealt | Failed
