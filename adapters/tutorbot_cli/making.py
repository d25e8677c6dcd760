"""The subcommands that make questions, or get ready to."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tutorbot.errors import TutorError
from tutorbot.exports.formats import Format, export, file_name, format_of
from tutorbot_cli.arguments import SOURCE_HELP, STANDARD_INPUT, Pages, Section, standard_input, tell

QUESTIONS = 12


def quiz(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help=SOURCE_HELP)],
    count: Annotated[int, typer.Option("-n", "--count", min=1, metavar="N", help="How many.")] = QUESTIONS,
    format: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="Default: as FILE ends, else text.")
    ] = None,
    output: Annotated[Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write here.")] = None,
    section: Section = None,
    pages: Pages = "",
) -> None:
    """Make questions without a lesson, or export them."""
    from tutorbot.exports.saving import save, save_new
    from tutorbot.settings import load_settings
    from tutorbot.sources import loading
    from tutorbot.sources.parts import page_ranges
    from tutorbot.sources.source import File, interpret
    from tutorbot.tutor.library import make_quiz, narrowed

    settings, meant = load_settings(), None if source == STANDARD_INPUT else interpret(source)
    if output and isinstance(meant, File) and output.resolve() == Path(meant.path).resolve():
        raise TutorError(f"{output} is the source itself; write the questions to another file.")
    format = format or (format_of(output) if output else Format.TEXT)
    if pages:
        page_ranges(pages)  # a mistyped list is refused before the slow reading
    document = loading.load(meant, settings) if meant else loading.read_bytes(standard_input(), "")
    made = make_quiz(narrowed(document, section, pages), count, format is Format.HTML, tell)
    for note in document.notes:
        tell(note)
    if len(made.questions) < count:
        tell(f"This text gives only {len(made.questions)} good questions.")
    data = export(made, format)
    if output:
        save(output, data)
        tell(f"Saved {len(made.questions)} questions in {output}")
    elif format is Format.APKG and sys.stdout.isatty():
        tell(f"Saved {save_new(file_name(made.title, format), data)}")
    else:
        sys.stdout.buffer.write(data)


def setup() -> None:
    """Fetch the spaCy pipeline ahead of time, and print its folder."""
    from tutorbot.questions.pipeline import locate
    from tutorbot.settings import load_settings

    print(locate(load_settings().questions.pipeline, tell))
