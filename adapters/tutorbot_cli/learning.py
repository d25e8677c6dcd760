"""The subcommands that hold a conversation, and `stats`."""

import json
import os
import sys
from typing import Annotated, Literal

import typer

from tutorbot.dialogue.events import Mode, Pressed, Request, Upload, Verb, Words
from tutorbot.errors import TutorError
from tutorbot_cli.arguments import SOURCE_HELP, STANDARD_INPUT, Pages, Section, standard_input

Source = Annotated[str | None, typer.Argument(metavar="[SOURCE]", help=SOURCE_HELP, show_default=False)]
Count = Annotated[
    int | None,
    typer.Option(
        "-n", "--count", min=1, metavar="N", help="Questions in each test (6), or to practise (12)."
    ),
]
Practice = Annotated[bool, typer.Option("--practice", help="Only practise, with no tests.")]


def tui(
    source: Source = None,
    count: Count = None,
    practice: Practice = False,
    section: Section = None,
    pages: Pages = "",
) -> None:
    """Take a lesson in the terminal app."""
    request, upload = _request(source, count, practice, section, pages)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise TutorError("The app needs a terminal; in a pipe, use `tutorbot chat`.")
    from tutorbot_tui.app import TutorApp

    app = TutorApp(request, upload)
    app.run()
    if app.failure:
        raise TutorError(app.failure)
    raise typer.Exit(app.return_code or 0)


def chat(
    source: Source = None,
    count: Count = None,
    practice: Practice = False,
    section: Section = None,
    pages: Pages = "",
) -> None:
    """Take a lesson line by line, for pipes and screen readers."""
    request, upload = _request(source, count, practice, section, pages)
    _converse(request if request != Request() else None, upload)


def review() -> None:
    """Review the questions that are due."""
    _converse(Pressed(Verb.REVIEW))


def label() -> None:
    """Rate questions from your own texts, to get better ones."""
    _converse(Pressed(Verb.RATE))


def stats(format: Annotated[Literal["text", "json"], typer.Option(case_sensitive=False)] = "text") -> None:
    """Show your progress."""
    from tutorbot.tutor.turns import TERMINAL
    from tutorbot.tutor.tutor import Tutor
    from tutorbot_cli.plain_text import content

    with Tutor() as tutor:
        if format == "json":
            print(json.dumps(tutor.figures(TERMINAL), indent=2))
        else:
            print(content(tutor.send(TERMINAL, Pressed(Verb.STATS)).screen))


def _converse(wish: Request | Pressed | None, upload: bytes = b"") -> None:
    from tutorbot.tutor.tutor import Tutor
    from tutorbot_cli.chat import Chat

    with Tutor() as tutor:
        Chat(tutor, sys.stdout, upload).run(wish, sys.stdin)


def _request(
    source: str | None, count: int | None, practice: bool, section: str | None, pages: str
) -> tuple[Request, bytes]:
    mode = Mode.PRACTICE if practice else Mode.LESSON
    if source != STANDARD_INPUT:
        return Request(Words(source) if source else None, mode, count, section, pages), b""
    upload = standard_input()
    _answer_from_terminal(upload)
    return Request(Upload("", STANDARD_INPUT), mode, count, section, pages), upload


def _answer_from_terminal(upload: bytes) -> None:
    """The text used up standard input, so the keyboard takes its place."""
    try:
        os.dup2(os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDONLY), 0)
    except OSError:
        from tutorbot.sources.loading import read_bytes

        read_bytes(upload, "")  # a fault in the text is the more useful thing to hear
        raise TutorError(
            "With the text on standard input, answers need a terminal; give the text as a file."
        ) from None
