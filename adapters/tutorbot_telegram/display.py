"""Puts a turn in the chat: by editing the latest message where that is tidier, else as a new one.

Study and practice stay in one message, the canvas, which is overwritten or collapsed when the learner
moves on. So scrolling up during the post-test shows no answers.
"""

import zlib
from dataclasses import dataclass, replace
from enum import StrEnum

from tutorbot.dialogue.events import Pressed, Typed, Verb
from tutorbot.dialogue.replies import Ask, Attachment, Report, Screen, Working, teaches
from tutorbot.tutor.turns import OUTSIDE, Position, Turn
from tutorbot_telegram import rendering
from tutorbot_telegram.courier import Courier
from tutorbot_telegram.keyboards import keyboard
from tutorbot_telegram.understanding import Arrival

COLLAPSED = "<i>Notes put away.</i>"


class Style(StrEnum):
    PLAIN = "plain"
    CANVAS = "canvas"
    PROGRESS = "progress"


@dataclass(frozen=True)
class Bookmark:
    """What the chat shows. It is stored, so its field names are part of the storage format."""

    position: Position = OUTSIDE
    messages: tuple[int, ...] = ()
    style: Style = Style.PLAIN
    question: int = 0  # a checksum of the prompt that awaits an answer
    asked_at: float = 0.0


async def show(courier: Courier, chat: int, turn: Turn, last: Bookmark, cause: Arrival | None) -> Bookmark:
    """`cause` is None where the turn ends a wait."""
    attachments = [remark for remark in turn.remarks if isinstance(remark, Attachment)]
    for attachment in attachments:
        await courier.attach(chat, attachment)
    if _is_still_on_show(turn, last, cause):
        for text in rendering.messages(turn.remarks, None, courier.bot.username):
            await courier.send(chat, text)
        return last
    texts = rendering.messages(turn.remarks, turn.screen, courier.bot.username)
    keyboards = [*[None] * (len(texts) - 1), keyboard(turn.screen, turn.position)]
    edited = not attachments and len(texts) == len(last.messages) and _stays_in_place(turn, last, cause)
    if edited:
        edited = all(
            [await courier.edit(chat, *part) for part in zip(last.messages, texts, keyboards, strict=True)]
        )
    if edited:
        messages = last.messages
    else:
        for message in last.messages if last.style is Style.CANVAS else ():
            await courier.edit(chat, message, COLLAPSED)
        messages = tuple([await courier.send(chat, *part) for part in zip(texts, keyboards, strict=True)])
    if cause and cause.text and last.style is Style.CANVAS and _same_activity(turn, last):
        await courier.delete(chat, cause.message)
    if turn.aside:
        return replace(last, messages=())
    question = zlib.crc32(turn.screen.prompt.encode()) if isinstance(turn.screen, Ask) else 0
    asked_at = last.asked_at if question == last.question else turn.time
    return Bookmark(turn.position, messages, _style(turn.screen), question, asked_at)


def _is_still_on_show(turn: Turn, last: Bookmark, cause: Arrival | None) -> bool:
    """A long report is not sent again under every remark; its buttons still work."""
    unchanged = turn.position == last.position != OUTSIDE and bool(last.messages)
    return unchanged and isinstance(turn.screen, Report) and bool(turn.remarks and cause and not cause.query)


def _stays_in_place(turn: Turn, last: Bookmark, cause: Arrival | None) -> bool:
    if cause is None:
        return last.style is Style.PROGRESS
    if cause.query:
        moves_on = last.style is Style.PROGRESS or _same_activity(turn, last)
        return cause.message in last.messages and moves_on
    scrolled_away = cause.event == Pressed(Verb.RESUME)
    answers = isinstance(cause.event, Typed | Pressed) and not scrolled_away
    return last.style is Style.CANVAS and answers and _same_activity(turn, last)


def _same_activity(turn: Turn, last: Bookmark) -> bool:
    return turn.position.activity == last.position.activity != OUTSIDE.activity


def _style(screen: Screen) -> Style:
    if isinstance(screen, Working):
        return Style.PROGRESS
    return Style.CANVAS if teaches(screen) else Style.PLAIN
