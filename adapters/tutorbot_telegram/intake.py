"""Updates come in by long polling or by webhook. Either way, they are stored before they are acknowledged.

python-telegram-bot's own Updater acknowledges first, so a crash would lose whatever it had queued.
"""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from telegram import Update
from telegram.error import BadRequest, Conflict, InvalidToken, TelegramError
from tornado.web import Application, RequestHandler

from tutorbot.errors import SettingsError, StoreError
from tutorbot.settings import TelegramSettings
from tutorbot_telegram.courier import Bot, pause_after, persist

Receive = Callable[[Sequence[dict[str, Any]]], Awaitable[None]]

ALLOWED_UPDATES = (Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY)
POLL_SECONDS = 25
LARGEST_UPDATE = 1_000_000

log = logging.getLogger(__name__)


async def poll(bot: Bot, receive: Receive) -> None:
    await persist(bot.delete_webhook)
    offset, failures = None, 0
    while True:
        try:
            updates = await bot.get_updates(offset, timeout=POLL_SECONDS, allowed_updates=ALLOWED_UPDATES)
            await receive([update.to_dict() for update in updates])
        except InvalidToken:
            raise
        except (TelegramError, StoreError) as error:
            elsewhere = "Another program is polling with this token, or has set a webhook; stop it."
            log.warning("%s", elsewhere if isinstance(error, Conflict) else f"Polling failed: {error}")
            failures += 1
            await asyncio.sleep(pause_after(error, failures))
        else:
            # Sent once only: after a quiet week ids start anywhere, and an old offset could discard them.
            offset, failures = updates[-1].update_id + 1 if updates else None, 0


async def listen(bot: Bot, settings: TelegramSettings, receive: Receive) -> None:
    secret = settings.webhook_secret or secrets.token_urlsafe(32)
    application = Application([(r"/.*", Webhook, {"secret": secret, "receive": receive})])
    try:
        server = application.listen(
            settings.webhook_port, settings.webhook_host, max_body_size=LARGEST_UPDATE
        )
    except OSError as error:
        raise SettingsError(
            f"The webhook can't listen on port {settings.webhook_port}: {error.strerror}."
        ) from None
    try:
        await persist(
            lambda: bot.set_webhook(
                settings.webhook_url, allowed_updates=ALLOWED_UPDATES, secret_token=secret
            )
        )
        await asyncio.Future()
    except BadRequest as error:
        raise SettingsError(f"Telegram refused telegram.webhook_url: {error.message}.") from None
    finally:
        server.stop()
        await server.close_all_connections()


class Webhook(RequestHandler):
    def initialize(self, secret: str, receive: Receive) -> None:
        self.secret, self.receive = secret, receive

    async def post(self) -> None:
        given = self.request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not secrets.compare_digest(given.encode(), self.secret.encode()):
            return self.set_status(403)
        try:
            update = json.loads(self.request.body)
            await self.receive([{**update, "update_id": int(update["update_id"])}])
        except (ValueError, KeyError, TypeError):
            return self.set_status(400)
        except StoreError as error:
            log.warning("%s", error)
            return self.set_status(503)  # Telegram will send it again
        return None
