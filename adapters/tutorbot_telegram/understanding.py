"""Updates as the dialogue's events. Nothing here makes a File: a chat message is never a local path."""

import re
from dataclasses import dataclass, replace

from telegram import CallbackQuery, Message, Update

from tutorbot.dialogue.commands import parse
from tutorbot.dialogue.events import Input, Mode, Pressed, Request, Typed, Upload, Verb
from tutorbot.grading.grader import MAX_ANSWER
from tutorbot.sources.source import Pasted
from tutorbot.tutor.mailbox import Letter
from tutorbot.tutor.turns import Position

MENU = {
    "start": "Choose something to learn",
    "learn": "A lesson on a topic, link or text",
    "practice": "Only practise, with no tests",
    "resume": "Carry on where you left off",
    "stop": "Put the lesson aside",
    "flag": "Flag this question as bad",
    "review": "Review what is due",
    "stats": "Your progress",
    "remind": "Daily reminders on or off",
    "rate": "Rate questions, to get better ones",
    "export": "Questions for Anki, Moodle or paper",
    "share": "One link for a whole class",
    "results": "How your class did",
    "help": "How it works",
    "forget": "Erase all your data",
}
LARGEST_FILE = 20_000_000
TOO_BIG = "Telegram lets a bot read files of up to 20 MB. Send a smaller part, or a link to it."
EDITED = "Editing a message changes nothing here: the first version is what counted."
UNREADABLE = "I can read text, links and documents, but not that."
SHORTEST_PIECE = 2000  # clients cut a long paste somewhere in the second half of 4,096 characters
ADDRESSED = re.compile(r"^(/\w+)@\w+")
START = re.compile(r"/start(?:\s+(\S*).*)?", re.IGNORECASE | re.DOTALL)
BUTTON = re.compile(r"(\d{1,9}):(\d{1,9}):(\w+):(.*)", re.ASCII)
CAPTIONS = {Pressed(Verb.PRACTICE): Mode.PRACTICE, Pressed(Verb.SHARE): Mode.SHARE}


@dataclass(frozen=True)
class Arrival:
    """One thing that a person did: an update, or the several that make up a long paste."""

    letters: tuple[Letter, ...]
    user: int
    name: str
    event: Input | None = None
    text: str = ""
    remark: str = ""  # why there is no event
    message: int = 0  # the person's own, or the one whose button they pressed
    query: str = ""  # of a button press
    at: Position | None = None

    @property
    def may_continue(self) -> bool:
        return len(self.text) >= SHORTEST_PIECE

    @property
    def invitation(self) -> str:
        return self.event.value if isinstance(self.event, Pressed) and self.event.verb is Verb.JOIN else ""

    def followed_by(self, piece: "Arrival") -> "Arrival":
        """The client dropped the space or line end where it cut."""
        text = self.text + ("\n\n" if self.text.endswith(tuple('.!?:"”')) else " ") + piece.text
        return replace(self, letters=self.letters + piece.letters, text=text, event=_event_of(text))


def understand(letter: Letter, update: Update) -> Arrival | None:
    """None for anything but a person in their private chat."""
    user, chat = update.effective_user, update.effective_chat
    if user is None or (chat is not None and chat.type != chat.PRIVATE):
        return None
    arrival = Arrival((letter,), user.id, user.full_name)
    if update.callback_query:
        return _press(arrival, update.callback_query)
    if update.edited_message:
        return replace(arrival, remark=EDITED)
    return _message(arrival, update.message) if update.message else None


def button_data(at: Position, verb: Verb, value: str) -> str:
    return f"{at.activity}:{at.serial}:{verb}:{value}"


def _press(arrival: Arrival, query: CallbackQuery) -> Arrival:
    arrival = replace(arrival, query=query.id, message=query.message.message_id if query.message else 0)
    data = BUTTON.fullmatch(query.data or "")
    if data is None or data[3] not in tuple(Verb):
        return arrival
    return replace(arrival, event=Pressed(Verb(data[3]), data[4]), at=Position(int(data[1]), int(data[2])))


def _message(arrival: Arrival, message: Message) -> Arrival:
    arrival = replace(arrival, message=message.message_id)
    if message.text:
        return replace(arrival, text=message.text, event=_event_of(message.text))
    if message.document is None or message.animation:
        return replace(arrival, remark=UNREADABLE)
    if (message.document.file_size or 0) > LARGEST_FILE:
        return replace(arrival, remark=TOO_BIG)
    caption = parse(message.caption or "")
    mode = CAPTIONS.get(caption, Mode.LESSON) if isinstance(caption, Pressed) else Mode.LESSON
    return replace(
        arrival, event=Request(Upload(message.document.file_name or "", message.document.file_id), mode)
    )


def _event_of(text: str) -> Input:
    text = ADDRESSED.sub(r"\1", text)
    if start := START.fullmatch(text):
        return Pressed(Verb.JOIN, start[1]) if start[1] else Pressed(Verb.HOME)
    event = parse(text)
    return Request(Pasted(text)) if isinstance(event, Typed) and len(text) > MAX_ANSWER else event
