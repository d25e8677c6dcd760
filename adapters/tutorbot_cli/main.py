"""The `tutorbot` command. Each subcommand imports what it needs, so that help is instant."""

import gc
import io
import re
import shlex
import sys
from typing import Annotated

import typer

from tutorbot import TutorError, __version__
from tutorbot_cli import hosting, improving, learning, making, modelling

NO_COMMAND = re.compile(r"(?!-).*[./: ]|[A-Z]")  # but a path, a link or a topic

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (learning.tui, learning.chat, learning.review, learning.stats, making.quiz, learning.label):
    app.command()(command)
app.command()(hosting.telegram)
app.add_typer(improving.labels, name="labels")
app.command()(improving.retrain)
app.command()(modelling.train)
app.command("eval")(modelling.evaluate)
app.command()(making.setup)


def show_version(wanted: bool) -> None:
    if wanted:
        print(f"tutorbot {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, help="Show the version.")
    ] = False,
) -> None:
    """Turn any text into a short lesson, and see how much you learned. Start with `tutorbot tui`."""


def main() -> None:
    gc.set_threshold(50_000)  # at the default of 700, collections slow the big imports
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.argv[1:] and NO_COMMAND.match(first := sys.argv[1]):
        sys.exit(f"To learn from that, run: tutorbot tui {shlex.quote(first)}")
    try:
        app(prog_name="tutorbot")
    except TutorError as error:
        sys.exit(str(error))
