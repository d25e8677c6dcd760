"""A pause, a choice from a list, or a wait."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import LoadingIndicator, Static

from tutorbot.dialogue.replies import Group, Message, Row, Working
from tutorbot_tui.keys import Key, keys_for
from tutorbot_tui.views.view import Rows, View


class MessageView(View):
    SHOWS = (Message, Working)

    def compose(self) -> ComposeResult:
        yield Static(id="message", classes="heading")
        yield LoadingIndicator()
        yield Rows()

    def show(self, screen: Message | Working) -> None:
        self.actions = screen.actions
        self.show_progress(screen.text)
        self.query_one(LoadingIndicator).display = isinstance(screen, Working)
        options = screen.options if isinstance(screen, Message) else ()
        rows = tuple(Row(0, option.label, actions=(replace(option, label="Choose"),)) for option in options)
        self.query_one(Rows).show([Group("", rows)], brief=True)
        self.screen.set_focus(self.query_one(Rows) if options else None)

    def show_progress(self, news: str) -> None:
        self.put("#message", Content(news))

    def keys(self) -> list[Key]:
        return keys_for((*self.query_one(Rows).actions, *self.actions), self.send)
