"""Home: name something to learn, or pick a sample or an earlier lesson."""

from dataclasses import replace
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.widgets import Static

from tutorbot.dialogue.events import Input, Mode, Pressed, Request, Verb, Words
from tutorbot.dialogue.replies import Home
from tutorbot.sources.source import File, Pasted
from tutorbot_tui.keys import Key, Send, keys_for
from tutorbot_tui.views.view import Field, Rows, View


class SourceField(Field):
    class TextPasted(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def on_paste(self, event: events.Paste) -> None:
        if len(event.text.strip().splitlines()) > 1:  # an Input would keep only the first line
            event.prevent_default()
            event.stop()
            self.post_message(self.TextPasted(event.text))


class HomeView(View):
    SHOWS = (Home,)

    def __init__(self, send: Send, defaults: Request) -> None:
        super().__init__(self.with_defaults)
        self.forward, self.defaults = send, Request(mode=defaults.mode, count=defaults.count)
        self.pasted = ""

    def compose(self) -> ComposeResult:
        yield Static("What would you like to learn?", classes="heading")
        yield SourceField(placeholder="A Wikipedia topic, a link or a file's path. Or ↓ to pick below.")
        yield Rows()

    def show(self, screen: Home) -> None:
        self.actions = screen.actions
        self.query_one(Rows).show(screen.groups, brief=True)
        self.take_focus(SourceField)

    def clear(self) -> None:
        """Not before a lesson has begun: a source that was refused can be mended."""
        self.query_one(SourceField).clear()
        self.pasted = ""

    def keys(self) -> list[Key]:
        field = self.query_one(SourceField)
        in_list = self.screen.focused is self.query_one(Rows)
        if field.value.strip() and not in_list:
            words = Words(field.value.strip())
            chosen = [
                Key("enter", "Learn", lambda: self.begin(words, self.defaults.mode)),
                Key("ctrl+p", "Only practise", lambda: self.begin(words, Mode.PRACTICE)),
            ]
        else:
            chosen = keys_for(self.query_one(Rows).actions, self.send, typing=not in_list)
        sources = [Key("ctrl+o", "Open a file", self.pick_file), Key("ctrl+n", "Paste notes", self.paste)]
        return [*chosen, *sources, *keys_for(self.actions, self.send, typing=True)]

    def with_defaults(self, event: Input) -> bool:
        """-n and --practice hold for the samples too."""
        if isinstance(event, Pressed) and event.verb in (Verb.LEARN, Verb.PRACTICE):
            return self.begin(
                Words(event.value), Mode.PRACTICE if event.verb is Verb.PRACTICE else self.defaults.mode
            )
        return self.forward(event)

    def begin(self, source: Words | Pasted | File, mode: Mode) -> bool:
        return self.forward(replace(self.defaults, source=source, mode=mode))

    def on_key(self, event: events.Key) -> None:
        rows = self.query_one(Rows)
        if event.key in ("down", "up") and self.screen.focused is not rows and rows.display:
            self.query_one(SourceField).clear()
            self.take_focus(Rows)
        elif event.key == "escape":
            self.take_focus(SourceField)

    def on_source_field_text_pasted(self, event: SourceField.TextPasted) -> None:
        self.pasted = event.text
        self.paste()

    def paste(self) -> None:
        from tutorbot_tui.dialogs import PasteBox

        def done(result: tuple[str, Mode | None] | None) -> None:
            self.pasted, mode = result or ("", None)
            if mode and self.pasted.strip():
                self.begin(
                    Pasted(self.pasted), Mode.PRACTICE if self.defaults.mode is Mode.PRACTICE else mode
                )

        self.app.push_screen(PasteBox(self.pasted), done)

    def pick_file(self) -> None:
        from tutorbot_tui.dialogs import FilePicker

        def done(path: Path | None) -> None:
            if path:
                self.begin(File(str(path)), self.defaults.mode)

        self.app.push_screen(FilePicker(), done)
