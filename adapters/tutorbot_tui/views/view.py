"""What the views have in common."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.events import DescendantFocus
from textual.message import Message
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from tutorbot.dialogue.events import Typed
from tutorbot.dialogue.replies import Action, Group, Row
from tutorbot_tui import drawing
from tutorbot_tui.keys import KEYS, Key, Send

ENTER: list[BindingType] = [Binding("enter", "app.press('enter')")]


class View(Vertical):
    SHOWS: ClassVar[tuple[type, ...]]

    class KeysChanged(Message):
        pass

    def __init__(self, send: Send) -> None:
        super().__init__()
        self.send = send
        self.actions: tuple[Action, ...] = ()

    def show(self, screen: Any) -> None:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        raise NotImplementedError

    def put(self, selector: str, content: Content) -> None:
        """Fills a text, which takes no room while empty."""
        text = self.query_one(selector, Static)
        text.update(content)
        text.display = bool(content)

    def take_focus(self, kind: Any) -> None:
        self.screen.set_focus(self.query_one(kind))

    @on(DescendantFocus)
    @on(Input.Changed)
    @on(OptionList.OptionHighlighted)
    def announce_keys(self) -> None:
        self.post_message(self.KeysChanged())

    def on_option_list_option_selected(self) -> None:
        """A click opens a row, where Enter would."""
        opening = [action for action in self.query_one(Rows).actions if KEYS[action.verb] == "enter"]
        if opening:
            self.send(opening[0].event)


class Field(Input):
    BINDINGS: ClassVar[list[BindingType]] = ENTER

    def submit(self, send: Send) -> None:
        if self.value.strip() and send(Typed(self.value)):
            self.clear()


class Rows(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = ENTER

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row | None] = []

    @property
    def actions(self) -> tuple[Action, ...]:
        """Those of the highlighted row."""
        row = None if self.highlighted is None else self.rows[self.highlighted]
        return row.actions if row else ()

    def show(self, groups: Sequence[Group], *, brief: bool = False, keep_place: bool = False) -> None:
        place = self.highlighted if keep_place else None
        options: list[Option] = []
        self.rows = []
        for group in groups:
            if group.heading:
                heading = Content.styled("\n" * bool(options) + group.heading, "bold $text-secondary")
                options.append(Option(heading, disabled=True))
                self.rows.append(None)
            options += [Option(_brief(row) if brief else _full(row)) for row in group.rows]
            self.rows += group.rows
        scrolled = self.scroll_y if keep_place else 0
        self.set_options(options)
        self.display = bool(options)
        selectable = [index for index, row in enumerate(self.rows) if row]
        self.highlighted = next(
            (i for i in selectable if i >= (place or 0)), selectable[-1] if selectable else None
        )
        self.scroll_to(y=scrolled, animate=False)


def _brief(row: Row) -> Content:
    return Content.assemble(" ", row.text, (f"  {row.detail}", drawing.MUTED))


def _full(row: Row) -> Content:
    mark, colour = drawing.MARKS[row.outcome] if row.outcome else ("•", drawing.MUTED)
    text = Content.assemble((f"{mark} ", f"bold {colour}"), drawing.prompt(row.text))
    detail = Content.assemble("  ", (row.detail, colour), "  ", drawing.difference(row.difference))
    return drawing.lines(
        text, detail, *(Content("  ") + bar for bar in drawing.bars(row.bars, 24).split() if bar)
    )
