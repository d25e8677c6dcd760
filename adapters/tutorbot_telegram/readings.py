"""Sources being read, one for each chat. They run beside its queue, so that /stop still works."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tutorbot.dialogue.events import Mode, Request, Stored, Upload
from tutorbot.errors import TutorError
from tutorbot.tutor.turns import Failed, Learner, Position, Prepared
from tutorbot.tutor.tutor import Tutor
from tutorbot_telegram.courier import Courier
from tutorbot_telegram.gate import Gate
from tutorbot_telegram.workers import Workers

UPLOADS_IN_MEMORY = 4

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Read:
    outcome: Prepared
    at: Position


class Readings:
    def __init__(
        self, gate: Gate, courier: Courier, workers: Workers, done: Callable[[int, Read], None]
    ) -> None:
        self.gate, self.courier, self.workers, self.done = gate, courier, workers, done
        self.running: dict[int, tuple[Position, asyncio.Task[None]]] = {}
        self.room = asyncio.Semaphore(UPLOADS_IN_MEMORY)

    def __contains__(self, user: int) -> bool:
        return user in self.running

    def start(self, user: int, learner: Learner, request: Request, at: Position) -> None:
        if user in self.running and self.running[user][0] == at:
            return
        self.drop(user)
        self.running[user] = at, asyncio.create_task(self._read(user, learner, request, at))

    def drop(self, user: int) -> None:
        if user in self.running:
            self.running.pop(user)[1].cancel()

    async def close(self) -> None:
        """They stay on the books, so that the next start takes them up again."""
        tasks = [task for _, task in self.running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _read(self, user: int, learner: Learner, request: Request, at: Position) -> None:
        try:
            outcome = await self._prepare(user, learner, request)
        except TutorError as error:
            outcome = Failed(str(error))
        except Exception:  # say, no worker can be started: the learner must not be left waiting
            log.exception("Reading for user %d failed.", user)
            outcome = Failed("Something went wrong on my side; try again in a minute.")
        self.done(user, Read(outcome, at))

    async def _prepare(self, user: int, learner: Learner, request: Request) -> Prepared:
        settings = self.gate.settings
        is_new = request.mode is not Mode.RATE and not isinstance(request.source, Stored)
        if is_new and not self.gate.take_source(user):
            return Failed(
                f"You have had today's {settings.sources_per_day} texts. Reviews and /resume still work."
            )
        async with self.room:
            upload = (
                await self.courier.download(request.source.handle)
                if isinstance(request.source, Upload)
                else b""
            )
            job = partial(Tutor.prepare, learner=learner, request=request, upload=upload)
            return await self.workers.run(job, settings.reading_seconds)
