"""Choosing what to study, and any other question with a list of answers."""

from dataclasses import dataclass, replace

from tutorbot.dialogue.events import Mode, Pressed, Request, Typed, Verb, Words
from tutorbot.dialogue.machine import Activity, Step
from tutorbot.dialogue.replies import Action, Message, Screen, Working

CANCEL = Action(Verb.CANCEL, "Cancel")


@dataclass(frozen=True)
class Choosing(Activity):
    """Waits for a source, and then for it to be read."""

    request: Request

    def view(self) -> Screen:
        if self.request.source is None:
            return Message("Send a topic, a link, a file or the text itself.", (CANCEL,))
        return Working("Reading…", self.request, (CANCEL,))

    def react(self, event: Typed | Pressed) -> Step[Activity]:
        if isinstance(event, Pressed):
            return Step(self, closed=True)
        if self.request.source is None:
            return Step(Choosing(replace(self.request, source=Words(event.text))))
        return self.say("One moment: the text is still being read.")


@dataclass(frozen=True)
class Option:
    label: str
    event: Pressed | Request


@dataclass(frozen=True)
class Offer(Activity):
    text: str
    options: tuple[Option, ...]
    decline: str = CANCEL.label
    otherwise: Request | None = None  # where other words are welcome as a source

    def view(self) -> Screen:
        options = tuple(Action(Verb.CHOOSE, option.label, str(n)) for n, option in enumerate(self.options, 1))
        return Message(self.text, (Action(Verb.CANCEL, self.decline),), options)

    def for_mode(self, mode: Mode) -> "Offer":
        """The same choice of article or chapter, for another use."""
        options = (
            replace(o, event=replace(o.event, mode=mode)) if isinstance(o.event, Request) else o
            for o in self.options
        )
        return replace(
            self, options=tuple(options), otherwise=self.otherwise and replace(self.otherwise, mode=mode)
        )

    def react(self, event: Typed | Pressed) -> Step[Activity]:
        choice = event.value if isinstance(event, Pressed) else event.text.casefold()
        if event == CANCEL.event or choice in ("no", "n", "cancel", self.decline.casefold()):
            return Step(self, closed=True)
        if choice in ("yes", "y", "ok", "okay") and len(self.options) == 1:
            choice = "1"
        for number, option in enumerate(self.options, 1):
            if choice in (str(number), option.label.casefold()):
                return Step(self, closed=True, then=option.event)
        if self.otherwise and isinstance(event, Typed) and not choice.isdigit():
            return Step(self, closed=True, then=replace(self.otherwise, source=Words(event.text)))
        return self.say("Choose one of the options, or cancel.")


def as_next_topic(finished: Activity, text: str) -> Step[Activity]:
    """Words typed after the last question may be what to learn next, or only "thanks"."""
    if not any(map(str.isalpha, text)):
        return finished.say("There is no question to answer here.")
    shown = text if len(text) <= 60 else f"{text[:60]}…"
    begin = Option("Start a new lesson", Request(Words(text)))
    offer = Offer(f"No question is open. Would you like a lesson on “{shown}”?", (begin,), "No", Request())
    return Step(finished, then=offer)
