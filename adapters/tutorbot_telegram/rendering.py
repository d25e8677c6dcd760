"""Turns as Telegram HTML. Text is split first and escaped last, so no tag is ever cut or forged."""

import html
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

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
    Remark,
    Report,
    Screen,
    Working,
    text_bars,
)
from tutorbot.grading.verdict import Change, Outcome, Piece

MESSAGE_UNITS = 4096  # of UTF-16
MESSAGE_ENTITIES = 100
MARKS = {Outcome.CORRECT: "✅ ", Outcome.CLOSE: "🟡 ", Outcome.WRONG: "❌ ", None: ""}
CHANGES = {Change.SAME: "", Change.MISSING: "u", Change.EXTRA: "s"}


class Run(NamedTuple):
    text: str
    tag: str = ""


Paragraph = list[Run]


def messages(remarks: Iterable[Remark], screen: Screen | None, bot_name: str) -> list[str]:
    """As few as hold it, cut between paragraphs where possible."""
    paragraphs = [*(_remark(remark, bot_name) for remark in remarks), *_screen(screen)]
    filled: list[Paragraph] = [[]]
    for paragraph in filter(None, paragraphs):
        whole = [Run("\n\n"), *paragraph]
        for part in [whole] if _fits(whole) else ([piece] for run in whole for piece in _cut(run)):
            if not _fits(filled[-1] + part):
                filled.append([])
            filled[-1] += part
    return [text for runs in filled if (text := "".join(map(_html, runs)).strip())]


def _fits(runs: Sequence[Run]) -> bool:
    units = len("".join(run.text for run in runs).encode("utf-16-le")) // 2
    return units <= MESSAGE_UNITS and sum(bool(run.tag) for run in runs) <= MESSAGE_ENTITIES


def _cut(run: Run) -> Iterator[Run]:
    size = MESSAGE_UNITS // 2  # a character is at most two units
    return (Run(run.text[start : start + size], run.tag) for start in range(0, len(run.text), size))


def _html(run: Run) -> str:
    text = html.escape(run.text, quote=False)
    return f"<{run.tag}>{text}</{run.tag}>" if run.tag and text.strip() else text


def _remark(remark: Remark, bot_name: str) -> Paragraph:
    match remark:
        case Notice(text, error):
            return [Run(f"⚠️ {text}") if error else Run(text, "i")]
        case Feedback(outcome, text, difference):
            return [Run(MARKS[outcome] + text), *_difference(difference)]
        case Invitation(text, token):
            return [Run(f"{text}\nhttps://t.me/{bot_name}?start={token}")]
    return []


def _screen(screen: Screen | None) -> Iterator[Paragraph]:
    match screen:
        case Ask(place, prompt, hint):
            yield from (_heading(place), [Run(prompt)], [Run("Hint: "), Run(hint, "code")] if hint else [])
        case Card(place, prompt, answer, note):
            yield from (
                _heading(place),
                [Run(f"{prompt}\nAnswer: "), Run(answer, "b")],
                [Run(note)] if note else [],
            )
        case Page(place):
            yield _heading(place)
            for section, text in screen.headed():
                yield [Run(section, "b"), Run(f"\n{text}")] if section else [Run(text)]
        case Message(text) | Working(text) | Home(text):
            yield [Run(text)]
        case Report(title, lines, _, bars, groups, credit):
            yield from ([Run(title, "b")], [Run("\n".join(lines))], _bars(bars), *_groups(groups))
            yield [Run(credit, "i")] if credit else []


def _heading(place: Place) -> Paragraph:
    where = "".join(f" · {part}" for part in (place.title, place.section) if part)
    return [Run(place.step, "b"), Run(where)]


def _groups(groups: Sequence[Group]) -> Iterator[Paragraph]:
    for group in groups:
        yield [Run(group.heading, "b")]
        for row in group.rows:
            detail = [Run("\n" + MARKS[row.outcome]), Run(row.detail, "i")] if row.detail else []
            bars = [Run("\n"), *_bars(row.bars)] if row.bars else []
            yield [Run(f"{row.number}. {row.text}"), *detail, *_difference(row.difference), *bars]


def _bars(bars: Sequence[Bar]) -> Paragraph:
    return [Run("\n".join(text_bars(bars, 8)), "pre")] if bars else []


def _difference(pieces: Sequence[Piece]) -> Paragraph:
    return (
        [Run(" ("), *(Run(piece.text, CHANGES[piece.change]) for piece in pieces), Run(")")] if pieces else []
    )
