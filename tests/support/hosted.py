"""The bot, running in the test's own event loop against the loopback server, and people who chat with it."""

import asyncio
from contextlib import suppress

from sqlalchemy import func, select

from tests.support.front_ends import eventually
from tests.support.telegram import TOKEN, BotApiServer
from tutorbot.dialogue.events import Verb
from tutorbot.settings import load_settings
from tutorbot.store.tables import inbox, learners
from tutorbot.tutor.turns import Access, Learner
from tutorbot.tutor.tutor import Tutor
from tutorbot_telegram.bot import serve
from tutorbot_telegram.keyboards import UNFOLD

USER = 1001


class InThread:
    """Stands in for the worker processes, each of which would load the pipeline afresh."""

    def __init__(self, tutor):
        self.tutor = tutor

    async def run(self, job, seconds):
        return await asyncio.to_thread(job, self.tutor)

    def close(self):
        pass


def is_idle(api, tutor):
    with tutor.database.reading() as db:
        pending = select(func.count()).where(inbox.c.content.is_not(None)).scalar_subquery()
        waiting = select(func.count()).where(learners.c.waiting).scalar_subquery()
        return not api.updates and not db.scalar(select(pending + waiting))


class Hosted:
    def __init__(self, *, real_workers=False, clock=None, **telegram):
        self.api, self.real_workers, self.task = BotApiServer().__enter__(), real_workers, None
        settings = load_settings()
        defaults = {"token": TOKEN, "api_url": self.api.url, "allowed_users": {USER}, "rate_limit": False}
        settings = settings.model_copy(
            update={"telegram": settings.telegram.model_copy(update=defaults | telegram)}
        )
        self.tutor = Tutor(settings, clock) if clock else Tutor(settings)

    async def __aenter__(self):
        await self.restart()
        return self

    async def __aexit__(self, *_):
        await self.stop()
        self.api.__exit__(), self.tutor.database.close()
        assert self.api.violations == []

    async def restart(self):
        await self.stop()
        self.task = asyncio.create_task(
            serve(self.tutor, None if self.real_workers else InThread(self.tutor))
        )

    async def stop(self):
        if self.task:
            self.task.cancel()
            with suppress(asyncio.CancelledError):
                await self.task

    async def settle(self):
        await eventually(lambda: self.task.done() or is_idle(self.api, self.tutor))
        if self.task.done():
            await self.task

    def person(self, user=USER, name="Learner"):
        return Chatter(self, user, name)


class Chatter:
    def __init__(self, hosted, user, name):
        self.hosted, self.api, self.user, self.name = hosted, hosted.api, user, name
        self.learner, self.before = Learner(f"telegram:{user}", Access.MEMBER), []

    @property
    def last(self):
        return self.api.shown(self.user)[-1]

    @property
    def shown(self):
        """What the last act brought: new messages, and edited ones."""
        return "\n".join(m.text for m in self.api.shown(self.user) if m not in self.before)

    @property
    def scrollback(self):
        return "\n".join(message.text for message in self.api.chats[self.user].values())

    async def do(self, act):
        self.before = self.api.shown(self.user)
        act()
        await self.hosted.settle()
        return self.shown

    async def type(self, text):
        return await self.do(lambda: self.api.say(self.user, text, name=self.name))

    async def tap(self, label):
        return await self.do(
            lambda: self.api.tap(self.user, self.last.id, self.last.buttons[label], self.name)
        )

    async def press(self, verb, value=""):
        for ending in (f":{verb}:{UNFOLD}", f":{verb}:{value}"):
            if label := next(
                (label for label, data in self.last.buttons.items() if data.endswith(ending)), None
            ):
                await self.tap(label)
        assert label, f"no button for {verb} {value}"


class InTelegram(Chatter):
    def __init__(self):
        super().__init__(Hosted(), USER, "Learner")

    async def open(self, source=None, practice=False):
        await self.hosted.restart()
        await self.type(f"/{Verb.PRACTICE} {source}" if practice else source or "/resume")

    async def finish(self):
        await self.hosted.__aexit__()
