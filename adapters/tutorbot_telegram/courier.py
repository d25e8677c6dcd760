"""Calls to Telegram that outlast its bad moments."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeVar

from telegram import InlineKeyboardMarkup, LinkPreviewOptions
from telegram.constants import ParseMode
from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError
from telegram.ext import ExtBot

from tutorbot.dialogue.replies import Attachment
from tutorbot.errors import SourceError
from tutorbot_telegram.understanding import LARGEST_FILE, TOO_BIG

T = TypeVar("T")
Bot = ExtBot[Any]

CONNECTIONS = 16
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 30.0
FORMAT: dict[str, Any] = {
    "parse_mode": ParseMode.HTML,
    "link_preview_options": LinkPreviewOptions(is_disabled=True),
}

log = logging.getLogger(__name__)


def pause_after(error: Exception, failures: int) -> float:
    if isinstance(error, RetryAfter):
        wait = error.retry_after
        return wait.total_seconds() if isinstance(wait, timedelta) else wait
    return float(min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** min(failures - 1, 10)))


async def persist(call: Callable[[], Awaitable[T]], attempts: int | None = None) -> T:
    """Repeats a call through 429s, 5xx and timeouts."""
    failures = 0
    while True:
        failures += 1
        try:
            return await call()
        except (NetworkError, RetryAfter) as error:
            if isinstance(error, BadRequest) or failures == attempts:  # BadRequest is a NetworkError too
                raise
            log.warning("A call to Telegram failed, and will be repeated: %s", error)
            await asyncio.sleep(pause_after(error, failures))


class Courier:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.connections = asyncio.Semaphore(CONNECTIONS)  # httpx's own queue is slow when it is long

    async def call(self, call: Callable[[], Awaitable[T]], attempts: int | None = None) -> T:
        async def in_turn() -> T:
            async with self.connections:
                return await call()

        return await persist(in_turn, attempts)

    async def send(self, chat: int, text: str, keyboard: InlineKeyboardMarkup | None = None) -> int:
        sent = await self.call(lambda: self.bot.send_message(chat, text, reply_markup=keyboard, **FORMAT))
        return sent.message_id

    async def edit(
        self, chat: int, message: int, text: str, keyboard: InlineKeyboardMarkup | None = None
    ) -> bool:
        """False if the message is gone."""
        try:
            await self.call(
                lambda: self.bot.edit_message_text(text, chat, message, reply_markup=keyboard, **FORMAT)
            )
        except BadRequest as error:
            return "not modified" in error.message
        return True

    async def change_keyboard(self, chat: int, message: int, keyboard: InlineKeyboardMarkup) -> None:
        with suppress(BadRequest):
            await self.call(lambda: self.bot.edit_message_reply_markup(chat, message, reply_markup=keyboard))

    async def delete(self, chat: int, message: int) -> None:
        with suppress(BadRequest):
            await self.call(lambda: self.bot.delete_message(chat, message))

    async def acknowledge(self, query: str, toast: str | None = None) -> None:
        with suppress(TelegramError):  # it only stops the button's spinner, and soon comes too late
            await self.call(lambda: self.bot.answer_callback_query(query, toast), attempts=1)

    async def attach(self, chat: int, attachment: Attachment) -> None:
        """Tried a few times only: a file that is too large fails as a NetworkError, every time."""
        try:
            await self.call(
                lambda: self.bot.send_document(chat, attachment.data, filename=attachment.name), attempts=3
            )
        except NetworkError:
            await self.send(chat, "Telegram wouldn't take the file; it allows up to 50 MB.")

    async def download(self, handle: str) -> bytes:
        try:
            file = await self.call(lambda: self.bot.get_file(handle), attempts=4)
            data = await self.call(file.download_as_bytearray, attempts=4)
        except TelegramError as error:
            failed = "Telegram didn't hand over that file; send it again."
            raise SourceError(TOO_BIG if "too big" in error.message else failed) from None
        if len(data) > LARGEST_FILE:
            raise SourceError(TOO_BIG)
        return bytes(data)
