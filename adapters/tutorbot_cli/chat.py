"""The dialogue, a line at a time."""

import threading
from collections.abc import Iterable, Iterator
from typing import TextIO

from tutorbot.dialogue.commands import parse
from tutorbot.dialogue.events import Input, Pressed, Verb
from tutorbot.dialogue.replies import Ask, Attachment, Home, Page, Screen, Working, teaches
from tutorbot.errors import TutorError
from tutorbot.exports.saving import save_new
from tutorbot.grading.grader import warm_up
from tutorbot.tutor.turns import TERMINAL, Turn
from tutorbot.tutor.tutor import Tutor
from tutorbot_cli import plain_text

QUIT = ("/quit", "/exit")
CLEAR_SCREEN = "\x1b[2J\x1b[H"
COMMANDS = """\
Enter alone turns a page. Commands:
  /skip /hint                  at a question
  /flag [REASON] /good /undo   rate it; REASON is obvious, unanswerable, unimportant or broken
  /right N /wrong N /flag N    in the report
  /learn SOURCE /practice SOURCE /resume /review /stats /rate /export /home /help /quit"""


class Chat:
    def __init__(self, tutor: Tutor, output: TextIO, upload: bytes = b"") -> None:
        self.tutor, self.output, self.upload = tutor, output, upload
        self.last: Screen | None = None

    def run(self, wish: Input | None, lines: Iterable[str]) -> None:
        """With a wish, the chat ends when that is done; a wish that fails is an error."""
        turn = self.finish(self.tutor.greet(TERMINAL, wish))
        if turn.error:
            raise TutorError(turn.error)
        threading.Thread(target=warm_up, daemon=True).start()  # while the first screen is read
        remaining = iter(lines)
        while not (wish and isinstance(turn.screen, Home)):
            self.show(turn)
            line = self.read(remaining)
            if line is None:
                return self.write("Saved. `tutorbot chat` carries on from here." if turn.under_way else "")
            event = parse(line)
            wish = None if event == Pressed(Verb.HOME) else wish
            if event == Pressed(Verb.HELP):
                self.write(COMMANDS)
            turn = self.finish(self.tutor.send(TERMINAL, event, turn.position))
        if turn.error:
            raise TutorError(turn.error)
        return self.remark(turn)

    def finish(self, turn: Turn) -> Turn:
        while isinstance(turn.screen, Working):
            self.remark(turn)
            prepared = self.tutor.prepare(TERMINAL, turn.screen.request, self.write, self.upload)
            turn = self.tutor.send(TERMINAL, prepared, turn.position)
            threading.Thread(target=self.tutor.improve, daemon=True).start()
        return turn

    def read(self, lines: Iterator[str]) -> str | None:
        print("> ", end="", file=self.output, flush=True)
        try:
            line = next(lines, QUIT[0]).rstrip("\r\n")
        except KeyboardInterrupt:
            line = QUIT[0]
        self.output.write("\n")
        return None if line.strip().lower() in QUIT else line

    def show(self, turn: Turn) -> None:
        after_study = isinstance(self.last, Page) or (
            self.last and teaches(self.last) and not teaches(turn.screen)
        )
        if after_study and isinstance(turn.screen, Ask) and self.output.isatty():
            self.output.write(CLEAR_SCREEN)
        self.last = turn.screen
        self.remark(turn)
        self.write(plain_text.content(turn.screen))
        self.write(plain_text.offers(turn.screen))

    def remark(self, turn: Turn) -> None:
        for remark in turn.remarks:
            self.write(self.saved(remark) if isinstance(remark, Attachment) else plain_text.remark(remark))
        if turn.remarks:
            self.output.write("\n")

    def saved(self, attachment: Attachment) -> str:
        try:
            return f"Saved {save_new(attachment.name, attachment.data)}"
        except TutorError as error:
            return str(error)

    def write(self, text: str) -> None:
        if text:
            print(plain_text.wrapped(text) if self.output.isatty() else text, file=self.output, flush=True)
