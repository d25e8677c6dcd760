"""Everything that can happen to a conversation."""

from dataclasses import dataclass
from enum import StrEnum

from tutorbot.sources.source import Source

DONT_KNOW = "?"


class Verb(StrEnum):
    """What a key, button or slash command asks for. The value is the command's name."""

    # Within an activity
    SKIP = "skip"
    HINT = "hint"
    FLAG = "flag"
    WHY = "why"
    GOOD = "good"
    OKAY = "okay"
    BAD = "bad"
    UNDO = "undo"
    NEXT = "next"
    BACK = "back"
    RIGHT = "right"
    WRONG = "wrong"
    CHOOSE = "choose"
    CANCEL = "cancel"
    DROP = "drop"
    PUBLISH = "publish"
    # From anywhere
    HOME = "home"
    HELP = "help"
    LEARN = "learn"
    PRACTICE = "practice"
    RESUME = "resume"
    STOP = "stop"
    REVIEW = "review"
    AGAIN = "again"
    MISSED = "missed"
    WEAKEST = "weakest"
    STATS = "stats"
    REMIND = "remind"
    RATE = "rate"
    EXPORT = "export"
    DELETE = "delete"
    MYDATA = "mydata"
    FORGET = "forget"
    SHARE = "share"
    JOIN = "join"
    RESULTS = "results"
    REVOKE = "revoke"

    @property
    def works_anywhere(self) -> bool:
        return self in ANYWHERE


ANYWHERE = {
    *(Verb.HOME, Verb.HELP, Verb.LEARN, Verb.PRACTICE, Verb.RESUME, Verb.STOP, Verb.RATE),
    *(Verb.REVIEW, Verb.AGAIN, Verb.MISSED, Verb.WEAKEST, Verb.STATS, Verb.REMIND),
    *(Verb.EXPORT, Verb.DELETE, Verb.MYDATA, Verb.FORGET, Verb.SHARE, Verb.JOIN, Verb.RESULTS, Verb.REVOKE),
}


class Mode(StrEnum):
    LESSON = "lesson"
    PRACTICE = "practice"
    SHARE = "share"
    RATE = "rate"


@dataclass(frozen=True)
class Words:
    """A source as it was typed: a topic, a link, a path or the text itself."""

    words: str


@dataclass(frozen=True)
class Upload:
    """A file that the front-end holds, and hands over when the time comes to read it."""

    file_name: str
    handle: str


@dataclass(frozen=True)
class Stored:
    document: str


@dataclass(frozen=True)
class Request:
    """What to study, and how. As an event, it begins that study."""

    source: Source | Words | Upload | Stored | None = None
    mode: Mode = Mode.LESSON
    count: int | None = None
    section: str | None = None  # None offers a choice in a long text; "" is the whole
    pages: str = ""


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Pressed:
    verb: Verb
    value: str = ""


Input = Typed | Pressed | Request
