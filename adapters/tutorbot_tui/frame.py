"""What stays around every view: where you are, what was just said, and the keys."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.events import Click
from textual.style import Style
from textual.widgets import Static

from tutorbot.dialogue.replies import Ask, Card, Feedback, Notice, Page, Remark, Report, Screen
from tutorbot_tui import drawing
from tutorbot_tui.keys import REASON_KEYS, Key


class TopBar(Horizontal):
    def compose(self) -> ComposeResult:
        yield Static("tutorbot", id="brand")
        yield Static(id="title")
        yield Static(id="phase")

    def show(self, screen: Screen) -> None:
        title, phase = screen.title if isinstance(screen, Report) else "", Content()
        if isinstance(screen, Ask | Card | Page):
            place = screen.place
            title = place.title
            meter = drawing.meter(place.number, place.total, 12, "$accent", "━─")
            phase = Content.assemble((f"{place.phase} ", "bold"), meter, f" {place.number}/{place.total}")
        self.query_one("#title", Static).update(Content(title))
        self.query_one("#phase", Static).update(phase)


class Remarks(Static):
    def show(self, remarks: Sequence[Remark]) -> None:
        self.update(drawing.lines(*(_drawn(remark) for remark in remarks)))
        self.set_class(bool(remarks), "said")


def _drawn(remark: Remark) -> Content:
    match remark:
        case Feedback(outcome, text, difference):
            mark, colour = drawing.MARKS[outcome]
            return Content.assemble((f"{mark} {text}", colour), "  ", drawing.difference(difference))
        case Notice(text, error):
            return Content.styled(text, "bold $text-error" if error else "$text-primary")
    return Content()


class KeyBar(Static):
    """Textual's footer holds one line of fixed labels. Ours come from the dialogue, and all must be seen."""

    ALLOW_SELECT = False

    keys: Sequence[Key] = ()

    def show(self, keys: Sequence[Key]) -> None:
        self.keys = keys
        width, rows = self.app.size.width - 2, [Content()]
        for key in (key for key in keys if key.label):
            chip = _chip(key)
            if rows[-1].cell_length + chip.cell_length > width or key.name == REASON_KEYS[0]:
                rows.append(Content())
            rows[-1] += chip + "  "
        self.update(drawing.lines(*(row.rstrip() for row in rows)))

    async def on_click(self, event: Click) -> None:
        if name := event.style.meta.get("key"):
            await self.app.run_action(f"press({name!r})")

    def on_resize(self) -> None:
        self.show(self.keys)


def _chip(key: Key) -> Content:
    chip = Content.assemble((key.shown, "bold $text-accent"), f" {key.label}")
    return chip.stylize(Style.from_meta({"key": key.name}))
