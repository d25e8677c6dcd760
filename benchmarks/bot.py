"""1,000 learners in mid-lesson, against the loopback Bot API server, with the rate limiter off.

python -m benchmarks.bot BOOK
"""

import queue
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.timing import duration, heading, p99, peak_megabytes, row, scratch_home
from tests.support.crashes import COMMAND, bot_environment, stored_guesses
from tests.support.learners import AtTutor
from tests.support.telegram import TOKEN, BotApiServer, Shown
from tutorbot.dialogue.events import Request
from tutorbot.dialogue.lesson import Lesson
from tutorbot.dialogue.replies import Phase
from tutorbot.sources.source import Sample
from tutorbot.tutor.turns import Access, Learner
from tutorbot.tutor.tutor import Tutor

LEARNERS = 1000
READER = LEARNERS + 1
RATE, STEADY_TURNS = 30, 900
PEAK_TURNS, PEAK_AT_ONCE = 3000, 64
ECHO_BOT = """
import sys
from telegram.ext import Application, MessageHandler, filters
async def echo(update, context):
    await update.message.reply_text(update.message.text)
app = Application.builder().token(sys.argv[1]).base_url(sys.argv[2]).concurrent_updates(16).build()
app.add_handler(MessageHandler(filters.TEXT, echo))
app.run_polling(allowed_updates=["message"])
"""


class Crowd:
    """Each learner waits for the reply before answering again."""

    def __init__(self, api: BotApiServer) -> None:
        self.api, self.users = api, cycle(range(1, LEARNERS + 1))
        self.sent: defaultdict[int, list[str]] = defaultdict(list)
        self.since: dict[int, float] = {}
        self.waits: queue.Queue[float] = queue.Queue()
        api.on_shown = self.replied

    def replied(self, user: int, _: Shown) -> None:
        if user in self.since:
            self.waits.put(time.perf_counter() - self.since.pop(user))

    def answer(self) -> None:
        user = next(self.users)
        self.sent[user].append(f"guess {len(self.sent[user])}")
        self.since[user] = time.perf_counter()
        self.api.say(user, self.sent[user][-1])

    def steady(self, each_turn: Callable[[], None] = lambda: None) -> list[float]:
        start = time.perf_counter()
        for n in range(STEADY_TURNS):
            time.sleep(max(0, start + n / RATE - time.perf_counter()))
            self.answer()
            each_turn()
        return [self.waits.get(timeout=60) for _ in range(STEADY_TURNS)]

    def peak(self) -> float:
        start = time.perf_counter()
        for n in range(PEAK_TURNS + PEAK_AT_ONCE):
            if n >= PEAK_AT_ONCE:
                self.waits.get(timeout=60)
            if n < PEAK_TURNS:
                self.answer()
        return PEAK_TURNS / (time.perf_counter() - start)


@contextmanager
def running(command: Callable[[BotApiServer], list[str]]) -> Iterator[tuple[Crowd, int]]:
    with BotApiServer() as api:
        environment = bot_environment(api, sources_per_day="1000")
        with subprocess.Popen(command(api), env=environment, stderr=subprocess.DEVNULL) as bot:
            try:
                crowd = Crowd(api)
                crowd.answer()
                crowd.waits.get(timeout=60)
                yield crowd, bot.pid
            finally:
                bot.terminate()


def enrol(tutor: Tutor) -> dict[int, Learner]:
    """Everyone is at the start of the post-test of a real lesson, with twelve answers to go."""
    learners = {user: Learner(f"telegram:{user}", Access.MEMBER) for user in range(1, LEARNERS + 1)}
    lesson = tutor.prepare(AtTutor(tutor).learner, Request(Sample("science"))).activity
    for learner in learners.values():
        AtTutor(tutor, learner).begin(Lesson(lesson.title, "", lesson.plan, Phase.POST_TEST))
    return learners


def main(book: Path) -> None:
    heading("1,000 learners", "Median wait", "p99 wait", "Peak turns a second", "Peak memory")
    with scratch_home(), Tutor() as tutor:
        learners = enrol(tutor)
        with running(lambda _: [*COMMAND, "telegram"]) as (crowd, pid):
            api, data, read = crowd.api, book.read_bytes(), []

            def keep_reading() -> None:
                """As soon as the book's lesson starts, sends the book again with a new title."""
                last = (api.shown(READER) or [None])[-1]
                if last and "The whole text" in last.buttons:
                    api.chats[READER][last.id] = Shown(last.id, "Reading")
                    api.tap(READER, last.id, last.buttons["The whole text"])
                elif last is None or "Pre-test" in last.text:
                    read.append(last)
                    api.chats[READER][0] = api.chats[READER].pop(0, None) or Shown(0, "Reading")
                    api.say(READER, "/stop")
                    api.upload(READER, book.name, data.replace(b" the ", b" the %d " % len(read), 200))

            calm, busy, peak = crowd.steady(), crowd.steady(keep_reading), crowd.peak()
            memory = f"{peak_megabytes(pid):.0f} MB"
        row(f"{RATE} turns a second", duration(median(calm)), duration(p99(calm)), f"{peak:.0f}", "")
        row(
            f"The same, while a book is read {len(read)} times",
            duration(median(busy)),
            duration(p99(busy)),
            "",
            memory,
        )
        wrong = sum(stored_guesses(tutor, learner) != crowd.sent[user] for user, learner in learners.items())
        total = sum(map(len, crowd.sent.values()))
    with running(lambda api: [sys.executable, "-c", ECHO_BOT, TOKEN, f"{api.url}/bot"]) as (crowd, pid):
        calm, peak = crowd.steady(), crowd.peak()
        row(
            "A bare echo bot",
            duration(median(calm)),
            duration(p99(calm)),
            f"{peak:.0f}",
            f"{peak_megabytes(pid):.0f} MB",
        )
    print(f"\n{total:,} answers sent; learners with one lost, repeated or reordered: {wrong}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
