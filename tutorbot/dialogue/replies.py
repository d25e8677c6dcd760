"""What the tutor says. All text is plain: each front-end escapes it for its own medium."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from tutorbot.dialogue.events import Pressed, Request, Verb
from tutorbot.grading.verdict import Outcome, Piece
from tutorbot.lesson.passages import Passage


class Phase(StrEnum):
    PRE_TEST = "Pre-test"
    STUDY = "Study"
    PRACTICE = "Practice"
    POST_TEST = "Post-test"
    REPORT = "Report"
    REVIEW = "Review"
    RATING = "Rating"


@dataclass(frozen=True)
class Action:
    verb: Verb
    label: str
    value: str = ""

    @property
    def event(self) -> Pressed:
        return Pressed(self.verb, self.value)

    @property
    def command(self) -> str:
        return f"/{self.verb} {self.value}".strip()


# Remarks are said once, above the screen.


@dataclass(frozen=True)
class Notice:
    text: str
    error: bool = False


@dataclass(frozen=True)
class Feedback:
    outcome: Outcome
    text: str
    difference: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes


@dataclass(frozen=True)
class Invitation:
    """The front-end makes the link that sends `Pressed(Verb.JOIN, token)`."""

    text: str
    token: str


Remark = Notice | Feedback | Attachment | Invitation


# A screen is where the conversation stands, and can be shown again at any time.


@dataclass(frozen=True)
class Place:
    """Where in an activity a screen is. Title and section are empty where they would show an answer."""

    phase: Phase
    number: int
    total: int
    title: str = ""
    section: str = ""

    @property
    def step(self) -> str:
        return f"{self.phase} {self.number}/{self.total}"


@dataclass(frozen=True)
class Ask:
    place: Place
    prompt: str
    hint: str
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class Card:
    """A question with its answer on show."""

    place: Place
    prompt: str
    answer: str
    note: str
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class Page:
    place: Place
    passages: tuple[Passage, ...]
    actions: tuple[Action, ...]

    def headed(self) -> list[tuple[str, str]]:
        """Each passage's text, after its section's name if that has just changed."""
        above = ("", *(passage.section for passage in self.passages))
        return [
            ("" if p.section == last else p.section, p.text)
            for p, last in zip(self.passages, above, strict=False)
        ]


@dataclass(frozen=True)
class Message:
    text: str
    actions: tuple[Action, ...]
    options: tuple[Action, ...] = ()  # a numbered list to choose from
    phase: Phase | None = None


@dataclass(frozen=True)
class Working:
    """The front-end is to run `Tutor.prepare` on the request, off its main loop, and send the outcome."""

    text: str
    request: Request
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    total: int

    def filled(self, width: int) -> int:
        return round(width * self.count / self.total) if self.total else 0


def text_bars(bars: Sequence[Bar], width: int) -> list[str]:
    longest = max((len(bar.label) for bar in bars), default=0)
    return [f"{b.label:<{longest}} {'█' * b.filled(width):░<{width}} {b.count}/{b.total}" for b in bars]


@dataclass(frozen=True)
class Row:
    number: int
    text: str
    detail: str = ""
    outcome: Outcome | None = None
    difference: tuple[Piece, ...] = ()
    actions: tuple[Action, ...] = ()
    bars: tuple[Bar, ...] = ()


@dataclass(frozen=True)
class Group:
    heading: str
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Report:
    """Words, bars and lists: a lesson's report, progress, a class's results, a preview."""

    title: str
    lines: tuple[str, ...]
    actions: tuple[Action, ...]
    bars: tuple[Bar, ...] = ()
    groups: tuple[Group, ...] = ()
    credit: str = ""


@dataclass(frozen=True)
class Home:
    """Choosing a row means its first action."""

    text: str
    groups: tuple[Group, ...]
    actions: tuple[Action, ...]


Screen = Ask | Card | Page | Message | Working | Report | Home


def teaches(screen: Screen) -> bool:
    """Whether the screen, or the feedback above it, can show answers that must be gone before a test."""
    phase = screen.place.phase if isinstance(screen, Ask | Card | Page) else getattr(screen, "phase", None)
    return phase in (Phase.STUDY, Phase.PRACTICE, Phase.REVIEW)


def on_offer(screen: Screen) -> list[Action]:
    groups = screen.groups if isinstance(screen, Report | Home) else ()
    options = screen.options if isinstance(screen, Message) else ()
    in_rows = [action for group in groups for row in group.rows for action in row.actions]
    return [*screen.actions, *options, *in_rows]
