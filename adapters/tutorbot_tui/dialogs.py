"""What opens over a view: help, the paste box and the file picker."""

import os
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Footer, OptionList, Static, TextArea
from textual.widgets.option_list import Option

from tutorbot.dialogue.events import Mode
from tutorbot.dialogue.lesson import ABOUT
from tutorbot.sources.formats import SUFFIXES

KEYS_EXPLAINED = """\
The footer shows what you can do now: press the key, or click it. ^ means Ctrl.
A letter needs Ctrl only where you could be typing.

[b]^f[/b]   Flag a bad question; [b]f2[/b] to [b]f5[/b] say why, and [b]^z[/b] takes it back
[b]^t[/b]   A hint, in practice
[b]↑ ↓[/b]  Move through a list; in the report, [b]r[/b] and [b]w[/b] correct a grade
[b]esc[/b]  Home; the lesson waits there for you
[b]f9[/b]   Light or dark
[b]^q[/b]   Quit"""


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,enter", "dismiss", "Close")]

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog"):
            yield Static("How it works", classes="heading")
            yield Static(Content(ABOUT.replace("\n", "\n\n") + "\n"))
            yield Static(KEYS_EXPLAINED)
        yield Footer()


class PasteBox(ModalScreen[tuple[str, Mode | None]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "finish('lesson')", "Learn", priority=True),
        Binding("ctrl+p", "finish('practice')", "Only practise", priority=True),
        Binding("escape", "finish('')", "Cancel", priority=True),
    ]

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static("Paste or type the text to learn", classes="heading")
            yield TextArea(self.text)
        yield Footer()

    def action_finish(self, mode: str) -> None:
        self.dismiss((self.query_one(TextArea).text, Mode(mode) if mode else None))


class FilePicker(ModalScreen[Path | None]):
    """One folder at a time: Textual's DirectoryTree can't go up."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("backspace", "up", "Folder above"),
        Binding("escape", "dismiss", "Cancel"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path.cwd()
        self.paths: list[Path] = []

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(classes="heading")
            yield OptionList()
        yield Footer()

    def on_mount(self) -> None:
        self.list(self.folder)

    def action_up(self) -> None:
        self.list(self.folder.parent)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        path = self.paths[event.option_index]
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where permission is lacking)
            self.list(path)
        else:
            self.dismiss(path)

    def list(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as found:
                entries = sorted(
                    (not e.is_dir(), e.name.casefold(), e.name)
                    for e in found
                    if e.name[0] != "." and (e.is_dir() or Path(e.name).suffix.lower() in SUFFIXES)
                )
        except OSError as error:
            return self.query_one(Static).update(Content(f"{_printable(str(folder))}: {error.strerror}"))
        self.folder, self.paths = folder, [folder.parent, *(folder / name for *_, name in entries)]
        names = [(False, ".."), *((is_file, _printable(name)) for is_file, _, name in entries)]
        options = self.query_one(OptionList)
        options.set_options(
            Option(Content(name) if is_file else Content.styled(f"{name}/", "bold $text-primary"))
            for is_file, name in names
        )
        options.highlighted = min(1, len(entries))
        return self.query_one(Static).update(Content(_printable(str(folder))))


def _printable(name: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in name)
