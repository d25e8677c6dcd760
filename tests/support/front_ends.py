"""Each front-end, worked as a person would work it, behind one interface.

`open` starts the program on a source, or with none; `shown` is the text that the last act put on screen.
"""

import asyncio
import io
import queue
import threading
from contextlib import AsyncExitStack

from textual.widgets import Static

from tutorbot.dialogue.events import Mode, Pressed, Request, Verb, Words
from tutorbot.dialogue.replies import Working
from tutorbot.errors import TutorError
from tutorbot.tutor.turns import TERMINAL
from tutorbot.tutor.tutor import Tutor
from tutorbot_cli.chat import Chat
from tutorbot_tui.app import TutorApp
from tutorbot_tui.keys import KEYS, REASON_KEYS
from tutorbot_tui.views.view import Field, Rows


def request_for(source, practice):
    return Request(Words(source), Mode.PRACTICE if practice else Mode.LESSON) if source else None


async def eventually(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.005)


class InChat:
    learner = TERMINAL
    thread = None

    async def open(self, source=None, practice=False):
        await self.close()
        self.output, self.lines, self.waiting = io.StringIO(), queue.Queue(), threading.Event()
        self.thread = threading.Thread(target=self.run, args=(request_for(source, practice),))
        self.thread.start()
        await self.settle()

    def run(self, wish):
        def lines():
            while True:
                self.waiting.set()
                yield self.lines.get()

        with Tutor() as tutor:
            try:
                Chat(tutor, self.output).run(wish, lines())
            except TutorError as error:
                self.output.write(str(error))

    async def settle(self):
        await eventually(lambda: self.waiting.is_set() or not self.thread.is_alive())
        self.shown = self.output.getvalue()
        self.output.seek(0), self.output.truncate()

    async def type(self, text):
        self.waiting.clear()
        self.lines.put(text + "\n")
        await self.settle()

    async def press(self, verb, value=""):
        await self.type("" if verb is Verb.NEXT else f"/{verb} {value}")

    async def close(self):
        if self.thread:
            self.lines.put("/quit")
            self.thread.join()

    finish = close


class InTui:
    learner = TERMINAL

    def __init__(self, size=(80, 24)):
        self.size, self.running = size, AsyncExitStack()

    async def __aenter__(self):
        await self.open()
        return self

    async def __aexit__(self, *_):
        await self.close()

    async def open(self, source=None, practice=False):
        await self.close()
        self.app = TutorApp(request_for(source, practice))
        self.pilot = await self.running.enter_async_context(
            self.app.run_test(size=self.size, notifications=True)
        )
        await self.settle()

    async def settle(self):
        await eventually(lambda: self.app.turn and not isinstance(self.app.turn.screen, Working))
        await self.pilot.pause(0)

    @property
    def shown(self):
        def visible(kind):
            return [
                w for w in self.app.screen.query(kind) if all(node.display for node in w.ancestors_with_self)
            ]

        options = [option.prompt for rows in visible(Rows) for option in rows.options]
        return "\n".join(str(text) for text in [*(widget.render() for widget in visible(Static)), *options])

    async def keys(self, *names):
        await self.pilot.press(*names)
        await self.settle()

    async def type(self, text):
        self.app.view.query_one(Field).value = text
        await self.keys("enter")

    async def press(self, verb, value=""):
        event, before = Pressed(verb, str(value)), self.app.turn
        for rows in self.app.view.query(Rows):
            for index, row in enumerate(rows.rows):
                if row and event in [action.event for action in row.actions]:
                    rows.highlighted = index
        reasons = [action.event for action in self.app.view.actions if action.verb is Verb.WHY]
        key = REASON_KEYS[reasons.index(event)] if verb is Verb.WHY else KEYS[verb]
        for _ in range(10):  # on a long page, Enter scrolls first
            if self.app.turn is before:
                await self.keys(f"ctrl+{key}" if len(key) == 1 and self.app.key_for(key) is None else key)

    async def close(self):
        await self.running.aclose()

    finish = close
