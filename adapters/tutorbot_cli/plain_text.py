"""Replies as plain text, with no colour: a screen reader must get all of it."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence

from tutorbot.dialogue.events import Verb
from tutorbot.dialogue.replies import (
    Ask,
    Bar,
    Card,
    Feedback,
    Group,
    Home,
    Invitation,
    Message,
    Notice,
    Page,
    Place,
    Report,
    Screen,
    Working,
    text_bars,
)
from tutorbot.grading.verdict import Change, Outcome, Piece

MARKS = {Outcome.CORRECT: "Right. ", Outcome.CLOSE: "Close. ", Outcome.WRONG: "Wrong. ", None: ""}


def remark(said: Notice | Feedback | Invitation) -> str:
    return f"{said.text} {_slip(said.difference)}".strip() if isinstance(said, Feedback) else said.text


def content(screen: Screen) -> str:
    return "\n".join(_lines(screen))


def offers(screen: Screen) -> str:
    commands = [
        f"Enter: {action.label}" if action.verb is Verb.NEXT else f"{action.command}: {action.label}"
        for action in screen.actions
    ]
    if isinstance(screen, Report):
        in_rows = (action.verb for group in screen.groups for row in group.rows for action in row.actions)
        commands += [f"/{verb} N" for verb in dict.fromkeys(in_rows)]
    return f"({' | '.join(commands)})" if commands else ""


def wrapped(text: str) -> str:
    width = min(100, shutil.get_terminal_size().columns - 1)
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))


def _lines(screen: Screen) -> Iterator[str]:
    match screen:
        case Ask(place, prompt, hint):
            yield from (_heading(place), prompt, *([f"Hint: {hint}"] if hint else []))
        case Card(place, prompt, answer, note):
            yield from (_heading(place), prompt, f"Answer: {answer}", *note.splitlines())
        case Page(place):
            yield _heading(place)
            for section, text in screen.headed():
                yield f"\n{section}:\n{text}" if section else f"\n{text}"
            yield ""
        case Message(text, _, options):
            yield from (text, *(f"  {n}. {option.label}" for n, option in enumerate(options, 1)))
        case Working(text):
            yield text
        case Home(text, groups):
            yield from (f"{text} Or type a number.", *_groups(groups))
        case Report(title, lines, _, bars, groups, credit):
            yield from (
                title,
                *lines,
                *_bars(bars, "  "),
                *_groups(groups),
                *(["", credit] if credit else []),
            )


def _heading(place: Place) -> str:
    return " · ".join(filter(None, (place.step, place.title, place.section)))


def _groups(groups: Sequence[Group]) -> Iterator[str]:
    for group in groups:
        yield from ("", group.heading)
        for row in group.rows:
            yield f"{row.number:>3}. {row.text}"
            if row.detail:
                yield f"     {MARKS[row.outcome]}{row.detail} {_slip(row.difference)}".rstrip()
            yield from _bars(row.bars, "     ")


def _bars(bars: Sequence[Bar], indent: str) -> Iterator[str]:
    return (indent + line for line in text_bars(bars, 12))


def _slip(difference: Sequence[Piece]) -> str:
    """Both spellings, with brackets around what differs."""

    def spelling(without: Change) -> str:
        kept = (piece for piece in difference if piece.change is not without)
        return "".join(piece.text if piece.change is Change.SAME else f"[{piece.text}]" for piece in kept)

    return f"({spelling(Change.MISSING)} → {spelling(Change.EXTRA)})" if difference else ""
