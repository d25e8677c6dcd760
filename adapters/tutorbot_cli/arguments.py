"""What several subcommands share: arguments and the standard streams."""

import sys
from typing import Annotated

import typer

from tutorbot.errors import SourceError

STANDARD_INPUT = "-"
SOURCE_HELP = "A file, a URL, a Wikipedia topic, sample:science, or - for standard input."

Section = Annotated[str | None, typer.Option(help="Only this chapter or section, by number or title.")]
Pages = Annotated[str, typer.Option(help="Only these pages of a PDF, such as 3-7,9.", show_default=False)]


def tell(news: str) -> None:
    print(news, file=sys.stderr)


def standard_input() -> bytes:
    from tutorbot.sources.limits import FILE_BYTES

    if sys.stdin is None:
        raise SourceError("Standard input is closed.")
    return sys.stdin.buffer.read(FILE_BYTES + 1)  # one byte more is enough to be refused
