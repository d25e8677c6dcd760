"""Words, bars and a list: a lesson's report, or progress."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from tutorbot.dialogue.events import Verb
from tutorbot.dialogue.replies import Report
from tutorbot_tui import drawing
from tutorbot_tui.keys import Key, keys_for
from tutorbot_tui.views.view import Rows, View

BAR_WIDTH = 36
BESIDE_BARS = 36  # cells for the margins, the label and the count


class ReportView(View):
    SHOWS = (Report,)
    title = ""

    def compose(self) -> ComposeResult:
        yield Static(id="summary")
        yield Static(id="bars")
        yield Rows()
        yield Static(id="credit")

    def on_hide(self) -> None:
        self.title = ""

    def show(self, screen: Report) -> None:
        first, *rest = screen.lines
        self.put("#summary", drawing.lines(Content.styled(first, "bold"), Content(" ".join(rest))))
        self.put(
            "#bars", drawing.bars(screen.bars, max(6, min(BAR_WIDTH, self.app.size.width - BESIDE_BARS)))
        )
        self.put("#credit", Content(screen.credit))
        same = screen.title == self.title and not any(action.verb is Verb.STATS for action in self.actions)
        self.query_one(Rows).show(screen.groups, keep_place=same)
        self.actions, self.title = screen.actions, screen.title
        self.screen.set_focus(self.query_one(Rows) if screen.groups else None)

    def keys(self) -> list[Key]:
        return keys_for((*self.query_one(Rows).actions, *self.actions), self.send)
