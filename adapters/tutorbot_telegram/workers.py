"""Slow work in other processes, with a time limit: a huge or broken file costs a worker, never the bot."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from tutorbot.errors import SourceError, TutorError
from tutorbot.settings import Settings
from tutorbot.tutor.tutor import Tutor
from tutorbot_telegram import logs

T = TypeVar("T")

WORKERS = 2  # so that one long book holds up nobody's next lesson; the second starts only when needed
MEMORY_BYTES = 3 * 2**30


class Worker:
    def __init__(self, settings: Settings) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(settings, theirs), daemon=True)
        self.process.start()
        theirs.close()

    def run(self, job: Callable[[Tutor], Any], seconds: float) -> Any:
        try:
            self.pipe.send(job)
            if not self.pipe.poll(seconds):
                raise SourceError(f"That took over {seconds:g} seconds to read. Try a shorter text.")
            return self.pipe.recv()
        except (EOFError, OSError):
            raise SourceError("That text broke the reader. Try another, or a part of it.") from None

    def stop(self) -> None:
        self.process.kill()
        self.process.join()


class Workers:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.idle: list[Worker] = []
        self.places = asyncio.Semaphore(WORKERS)

    async def run(self, job: Callable[[Tutor], T], seconds: float) -> T:
        """The job must be picklable. Cancelling the call kills it."""
        async with self.places:
            self.idle = [worker for worker in self.idle if worker.process.is_alive()]
            worker = self.idle.pop() if self.idle else Worker(self.settings)
            try:
                outcome: T | TutorError = await asyncio.to_thread(worker.run, job, seconds)
            except BaseException:
                worker.stop()
                raise
            self.idle.append(worker)
        if isinstance(outcome, TutorError):
            raise outcome
        return outcome

    def close(self) -> None:
        while self.idle:
            self.idle.pop().stop()


def _work(settings: Settings, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the bot stops its workers itself
    logs.configure(settings.telegram.token)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    with suppress(ImportError, ValueError, OSError):  # where the system has no such limits
        import resource

        os.nice(10)
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    with Tutor(settings) as tutor, suppress(EOFError, BrokenPipeError):
        while job := pipe.recv():
            try:
                pipe.send(job(tutor))
            except TutorError as error:
                pipe.send(error)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
