"""The app: sends the learner's events to the tutor, and shows each turn in the view made for it."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.message import Message

from tutorbot.dialogue.events import Input, Pressed, Request, Verb
from tutorbot.dialogue.replies import Attachment, Notice, Remark, Working
from tutorbot.errors import TutorError
from tutorbot.exports.saving import save_new
from tutorbot.locations import data_folder
from tutorbot.tutor.turns import OUTSIDE, TERMINAL, Position, Prepared, Turn
from tutorbot_tui.frame import KeyBar, Remarks, TopBar
from tutorbot_tui.keys import ALL_KEYS, Key
from tutorbot_tui.views.home import HomeView
from tutorbot_tui.views.message import MessageView
from tutorbot_tui.views.question import QuestionView
from tutorbot_tui.views.report import ReportView
from tutorbot_tui.views.study import StudyView
from tutorbot_tui.views.view import View

if TYPE_CHECKING:
    from tutorbot.tutor.tutor import Tutor

DARK, LIGHT = "tokyo-night", "catppuccin-latte"


class TutorApp(App[None]):
    TITLE = "tutorbot"
    CSS_PATH = "tutorbot.tcss"
    ENABLE_COMMAND_PALETTE = False
    VERTICAL_BREAKPOINTS = [(0, "-low"), (23, "-tall")]  # noqa: RUF012 (Textual declares it a ClassVar)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"press({key!r})", priority=key.startswith("ctrl+")) for key in ALL_KEYS
    ]

    @dataclass
    class Returned(Message):
        """Work in another thread has something for the app to do."""

        follow_up: Callable[[], object]

    def __init__(
        self, request: Request | None = None, upload: bytes = b"", tutor: "Tutor | None" = None
    ) -> None:
        super().__init__()
        self.request, self.upload, self.tutor = request or Request(), upload, tutor
        self.turn: Turn | None = None
        self.view: View = HomeView(self.send, self.request)
        self.early_wish: Input | None = self.request if self.request.source else None
        self.failure = ""  # for the command to print, if the app could not start
        self.theme = LIGHT if (data_folder() / "light-theme").exists() else DARK

    def compose(self) -> ComposeResult:
        yield TopBar()
        with Container(id="stage"), Container(id="column"):
            yield Remarks()
            yield self.view
        yield KeyBar()

    def on_mount(self) -> None:
        self.refresh_keys()
        self.call_after_refresh(self.in_background, self.open_tutor)  # the first screen needs no database

    def open_tutor(self) -> None:
        from tutorbot.tutor.tutor import Tutor

        try:
            self.tutor = self.tutor or Tutor()
            wish = self.early_wish
            turn = self.tutor.greet(
                TERMINAL, wish or (None if self.request == Request() else Pressed(Verb.HOME))
            )
        except TutorError as error:
            self.failure = str(error)
            self.post_message(self.Returned(self.exit))
        else:
            self.post_message(self.Returned(lambda: self.begin(turn, wish)))

    async def begin(self, turn: Turn, granted: Input | None) -> None:
        views = [kind(self.send) for kind in (QuestionView, StudyView, MessageView, ReportView)]
        for view in views:
            view.display = False
        await self.query_one("#column").mount_all(views)
        self.show(turn)
        if self.early_wish and self.early_wish is not granted:
            self.send(self.early_wish, OUTSIDE)

    def on_unmount(self) -> None:
        if self.tutor:
            self.tutor.database.close()

    def send(self, event: Input | Prepared, at: Position | None = None) -> bool:
        """Whether the event was kept. A turn takes milliseconds; in this thread no key overtakes it."""
        if self.tutor is None or self.turn is None:
            self.early_wish = event if isinstance(event, Input) else None
            return True
        try:
            self.show(self.tutor.send(TERMINAL, event, at or self.turn.position))
        except TutorError as error:
            self.query_one(Remarks).show([Notice(str(error), error=True)])
            return False
        return True

    def show(self, turn: Turn) -> None:
        previous, self.turn = self.turn, turn
        base = self.screen_stack[0]
        with self.batch_update():
            self.view.display = False
            self.view = next(view for view in base.query(View) if isinstance(turn.screen, view.SHOWS))
            self.view.display = True
            self.view.show(turn.screen)
            if turn.under_way:
                base.query_one(HomeView).clear()
            base.query_one(TopBar).show(turn.screen)
            base.query_one(Remarks).show([self.delivered(remark) for remark in turn.remarks])
            self.refresh_keys()
        if turn.under_way and not (previous and previous.under_way):
            self.in_background(_warm_up_grader)  # while the first question is read
        if isinstance(turn.screen, Working) and not (previous and previous.position == turn.position):
            request = turn.screen.request
            self.in_background(lambda: self.prepare(request, turn.position))

    def delivered(self, remark: Remark) -> Remark:
        if not isinstance(remark, Attachment):
            return remark
        return Notice(f"Saved {save_new(remark.name, remark.data)}")

    def prepare(self, request: Request, at: Position) -> None:
        def if_still_waiting(follow_up: Callable[[], object]) -> None:
            self.post_message(self.Returned(lambda: self.turn and self.turn.position == at and follow_up()))

        def progress(news: str) -> None:
            if_still_waiting(lambda: self.query_one(MessageView).show_progress(news))

        if self.tutor:
            prepared = self.tutor.prepare(TERMINAL, request, progress, self.upload)
            if_still_waiting(lambda: self.send(prepared, at))
            self.tutor.improve()

    def in_background(self, work: Callable[[], None]) -> None:
        """Not one of Textual's workers, for which quitting would wait."""
        threading.Thread(target=work, daemon=True).start()

    @on(Returned)
    def follow_up(self, message: Returned) -> None:
        if self.is_running:
            self.call_next(message.follow_up)

    def keys(self) -> list[Key]:
        own = self.view.keys()
        leave = (
            []
            if isinstance(self.view, HomeView) or any(key.name == "escape" for key in own)
            else [Key("escape", "Home", lambda: self.send(Pressed(Verb.HOME)))]
        )
        everywhere = [
            Key("f1", "Help", self.open_help),
            Key("ctrl+c", "", self.exit),  # every answer is saved already
            Key("f9", "", self.switch_theme),
            Key("ctrl+q", "Quit" if isinstance(self.view, HomeView) else "", self.exit),
        ]
        return [*own, *leave, *everywhere]

    @on(View.KeysChanged)
    def refresh_keys(self) -> None:
        if self.is_running:  # views still report changes while the app closes
            self.screen_stack[0].query_one(KeyBar).show(self.keys())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "press" or (
            len(self.screen_stack) == 1 and self.key_for(str(parameters[0])) is not None
        )

    def key_for(self, name: str) -> Key | None:
        return next((key for key in self.keys() if key.answers_to(name)), None)

    def action_press(self, name: str) -> None:
        if key := self.key_for(name):
            key.run()

    def open_help(self) -> None:
        from tutorbot_tui.dialogs import Help

        self.push_screen(Help())

    def switch_theme(self) -> None:
        self.theme = DARK if self.theme == LIGHT else LIGHT
        marker = data_folder() / "light-theme"
        with suppress(OSError):  # then the choice lasts only until the app closes
            marker.touch() if self.theme == LIGHT else marker.unlink()


def _warm_up_grader() -> None:
    from tutorbot.grading.grader import warm_up

    warm_up()
