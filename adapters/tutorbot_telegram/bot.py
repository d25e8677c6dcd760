"""Starts the bot, wires its parts together, and stops it cleanly.

intake → mailbox (stored, then acknowledged) → a queue for each chat → desk → tutor → courier
"""

import asyncio
import logging
import os
import re
import signal
from contextlib import suppress

from filelock import FileLock, Timeout
from telegram import BotCommand
from telegram.error import InvalidToken, TelegramError
from telegram.ext import AIORateLimiter, ExtBot
from telegram.request import HTTPXRequest

from tutorbot.errors import SettingsError, StoreError, TutorError
from tutorbot.grading.grader import warm_up
from tutorbot.locations import config_file, data_folder
from tutorbot.questions.pipeline import locate
from tutorbot.settings import Settings, TelegramSettings
from tutorbot.tutor.mailbox import Mailbox
from tutorbot.tutor.tutor import Tutor
from tutorbot_telegram import intake, logs
from tutorbot_telegram.courier import CONNECTIONS, Bot, Courier, persist
from tutorbot_telegram.desk import Desk
from tutorbot_telegram.understanding import MENU
from tutorbot_telegram.workers import Workers

TOKEN = re.compile(r"\d+:[\w-]+", re.ASCII)
REMINDER_SECONDS = 60
RETRAINING_SECONDS = 600
START_ATTEMPTS = 4

log = logging.getLogger(__name__)


def run(settings: Settings) -> None:
    token = settings.telegram.token
    if not TOKEN.fullmatch(token):
        problem = (
            "The token is not of the form 123456:ABC…" if token else "The bot needs a token from @BotFather"
        )
        raise SettingsError(f"{problem}: set TUTORBOT_TELEGRAM__TOKEN, or telegram.token in {config_file()}.")
    logs.configure(token)
    locate(settings.questions.pipeline, log.info)
    with Tutor(settings) as tutor:
        try:
            lock = FileLock(data_folder() / f"telegram-{token.partition(':')[0]}.lock").acquire(timeout=0)
        except Timeout:
            raise TutorError("This bot is already running on this machine.") from None
        except OSError as error:
            raise StoreError(f"{data_folder()} can't be written: {error.strerror}.") from None
        with lock:
            asyncio.run(_until_signalled(tutor))


async def _until_signalled(tutor: Tutor) -> None:
    serving = asyncio.create_task(serve(tutor))
    with suppress(NotImplementedError):  # on Windows, where Ctrl+C cancels this task anyway
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
    with suppress(asyncio.CancelledError):
        await serving
    log.info("Stopped.")


async def serve(tutor: Tutor, workers: Workers | None = None) -> None:
    """Until it is cancelled."""
    settings = tutor.settings.telegram
    bot, workers = make_bot(settings), workers or Workers(tutor.settings)
    desk = Desk(tutor, Courier(bot), workers)
    chores: list[asyncio.Task[None]] = []
    try:
        await _introduce(bot)
        await asyncio.to_thread(warm_up)
        desk.take_over(*Mailbox(tutor).left_over())
        who = "everyone" if settings.open_to_all else f"{len(settings.allowed_users)} allowed users"
        log.info("@%s is serving %s.", bot.username, who)
        chores += map(asyncio.create_task, (_remind(tutor, desk), _retrain(workers)))
        await (
            intake.listen(bot, settings, desk.receive)
            if settings.webhook_url
            else intake.poll(bot, desk.receive)
        )
    except InvalidToken:
        raise SettingsError("Telegram refused the token; ask @BotFather for the current one.") from None
    finally:
        for chore in chores:
            chore.cancel()
        await desk.close()
        await asyncio.gather(*chores, return_exceptions=True)
        workers.close()
        await bot.shutdown()


def make_bot(settings: TelegramSettings) -> Bot:
    os.environ["PTB_TIMEDELTA"] = "1"  # else reading RetryAfter.retry_after is deprecated
    root = settings.api_url.rstrip("/")
    return ExtBot(
        settings.token,
        base_url=f"{root}/bot",
        base_file_url=f"{root}/file/bot",
        request=HTTPXRequest(
            connection_pool_size=CONNECTIONS, read_timeout=20, write_timeout=20, pool_timeout=20
        ),
        rate_limiter=AIORateLimiter(max_retries=3) if settings.rate_limit else None,
    )


async def _introduce(bot: Bot) -> None:
    commands = [BotCommand(name, description) for name, description in MENU.items()]
    try:
        await persist(bot.initialize, START_ATTEMPTS)
        await persist(lambda: bot.set_my_commands(commands), START_ATTEMPTS)
    except InvalidToken:
        raise
    except TelegramError as error:
        raise TutorError(f"Telegram can't be reached ({logs.redact(error.message, bot.token)}).") from None


async def _remind(tutor: Tutor, desk: Desk) -> None:
    while True:
        try:
            for learner, text in await asyncio.to_thread(tutor.claim_reminders):
                desk.remind(learner, text)
        except StoreError as error:
            log.warning("%s", error)
        await asyncio.sleep(REMINDER_SECONDS)


async def _retrain(workers: Workers) -> None:
    while True:
        await asyncio.sleep(RETRAINING_SECONDS)
        try:
            await workers.run(Tutor.improve, RETRAINING_SECONDS)
        except TutorError as error:
            log.warning("Retraining failed: %s", error)
