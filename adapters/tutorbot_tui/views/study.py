"""A page of passages to read."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tutorbot.dialogue.events import Pressed, Verb
from tutorbot.dialogue.replies import Page
from tutorbot_tui import drawing
from tutorbot_tui.keys import Key, keys_for
from tutorbot_tui.views.view import View


class Sheet(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [Binding(key, f"app.press({key!r})") for key in ("left", "right")]

    @property
    def has_more(self) -> bool:
        return self.scroll_y < self.max_scroll_y


class StudyView(View):
    SHOWS = (Page,)

    def compose(self) -> ComposeResult:
        with Sheet():
            yield Static(id="passages")

    def on_mount(self) -> None:
        for change in ("scroll_y", "virtual_size"):
            self.watch(self.query_one(Sheet), change, self.announce_keys, init=False)

    def show(self, screen: Page) -> None:
        self.actions = screen.actions
        sections = (
            drawing.lines(Content.styled(section, "bold $text-secondary"), Content(text))
            for section, text in screen.headed()
        )
        self.put("#passages", Content("\n\n").join(sections))
        self.query_one(Sheet).scroll_home(animate=False, immediate=True)
        self.take_focus(Sheet)

    def keys(self) -> list[Key]:
        """Enter reads on before it turns the page, so that no passage is missed below the edge."""
        sheet, keys = self.query_one(Sheet), keys_for(self.actions, self.send)
        if sheet.has_more:
            step = max(1, sheet.size.height - 2)
            keys[0] = Key(
                "enter", "Read on ↓", lambda: sheet.scroll_relative(y=step, animate=False, immediate=True)
            )
        return [*keys, Key("right", "", lambda: self.send(Pressed(Verb.NEXT)))]
