"""Deals with each arrival: one turn at the tutor, shown in the chat, and only then struck off.

A crash at any point replays the arrival. Its update id is the turn's idempotency key, so the replay
counts nothing twice and shows the same next question.
"""

import asyncio
import html
import json
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from telegram import Update
from telegram.error import Forbidden, TelegramError

from tutorbot.dialogue.events import Input, Pressed, Typed, Verb
from tutorbot.dialogue.replies import Action, Message, Notice, Working
from tutorbot.errors import StoreError
from tutorbot.tutor.mailbox import Letter, Mailbox
from tutorbot.tutor.turns import OUTSIDE, Learner, Turn
from tutorbot.tutor.tutor import Tutor
from tutorbot_telegram import display
from tutorbot_telegram.courier import Courier, pause_after
from tutorbot_telegram.display import Bookmark
from tutorbot_telegram.gate import Gate, user_of
from tutorbot_telegram.keyboards import UNFOLD, keyboard
from tutorbot_telegram.queues import ChatQueues
from tutorbot_telegram.readings import Read, Readings
from tutorbot_telegram.understanding import MENU, Arrival, understand
from tutorbot_telegram.workers import Workers

T = TypeVar("T")

PASTE_QUIET_SECONDS = 2.0
READING_SECONDS = 0.5  # nobody answers faster; it allows for our hearing late that a question went out
LONGEST_BACKLOG = 300  # of one chat; room for a paste of a million characters
CLOSING_SECONDS = 5.0
EXPIRED = "That button is from an earlier step. /resume shows where you are."
TOO_EARLY = "Your last message came before this question did, so it wasn't counted."
SORRY = "Something went wrong on my side. /resume shows where you are."
COMMANDS = "\n".join(f"/{name} – {description}" for name, description in MENU.items())

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wake:
    """The bot stopped while this learner was waiting for a lesson."""


@dataclass(frozen=True)
class Reminder:
    text: str


Item = Arrival | Read | Wake | Reminder


class Desk:
    def __init__(self, tutor: Tutor, courier: Courier, workers: Workers) -> None:
        self.tutor, self.courier = tutor, courier
        self.mailbox, self.gate = Mailbox(tutor), Gate(tutor)
        self.queues: ChatQueues[Item] = ChatQueues(self._handle)
        self.readings = Readings(self.gate, courier, workers, self.queues.put)
        self.opened_at = tutor.clock()
        self.clerk = ThreadPoolExecutor(1)  # more threads would only fight over Python's lock

    async def receive(self, updates: Sequence[dict[str, Any]]) -> None:
        """When this returns, the updates are safe to acknowledge."""
        if updates:
            contents = {update["update_id"]: json.dumps(update) for update in updates}
            letters = await asyncio.get_running_loop().run_in_executor(
                self.clerk, self.mailbox.receive, contents
            )
            self.take_over(letters, [])

    def take_over(self, letters: Sequence[Letter], waiting: Sequence[str]) -> None:
        for learner in waiting:
            self.queues.put(user_of(learner), Wake())
        ignored = []
        for letter in letters:
            arrival = self._open(letter)
            if arrival and len(self.queues.backlog(arrival.user)) < LONGEST_BACKLOG:
                self.queues.put(arrival.user, arrival)
            else:
                ignored.append(letter.key)
        if ignored:
            self.clerk.submit(self.mailbox.settle, ignored)

    def remind(self, learner: str, text: str) -> None:
        self.queues.put(user_of(learner), Reminder(text))

    async def close(self) -> None:
        await self.queues.close(CLOSING_SECONDS)
        await self.readings.close()
        self.clerk.shutdown()

    def _open(self, letter: Letter) -> Arrival | None:
        try:
            return understand(letter, Update.de_json(json.loads(letter.content), self.courier.bot))
        except (TypeError, KeyError, ValueError, AttributeError):
            log.warning("Update %d is malformed.", letter.key)
            return None

    async def _handle(self, user: int, item: Item) -> None:
        item = await self._whole(item) if isinstance(item, Arrival) else item
        arrival = item if isinstance(item, Arrival) else None
        learner, bookmark = None, None
        try:
            learner, last = await self._stored(self._look_up, user, arrival)
            if learner:
                bookmark = await self._serve(user, learner, item, last)
            elif arrival:
                await self._turn_away(arrival)
        except Forbidden:
            log.info("User %d has blocked the bot.", user)
            if learner and isinstance(item, Reminder):
                await self._stored(self.tutor.send, learner, Pressed(Verb.REMIND, "off"))
        except Exception:
            log.exception("A message of user %d could not be dealt with.", user)
            with suppress(TelegramError):
                await self.courier.send(user, SORRY)
        keys = [letter.key for letter in arrival.letters] if arrival else []
        await self._stored(
            self.mailbox.settle, keys, learner.id if learner else "", bookmark, user in self.readings
        )

    async def _whole(self, arrival: Arrival) -> Arrival:
        """A long paste comes in pieces with nothing to group them, so wait for a pause."""
        backlog, heard = self.queues.backlog(arrival.user), None
        while arrival.may_continue and arrival is not heard:
            heard = arrival
            await asyncio.sleep(PASTE_QUIET_SECONDS)
            while (
                backlog
                and isinstance(piece := backlog[0], Arrival)
                and piece.text
                and not isinstance(piece.event, Pressed)
            ):
                arrival = arrival.followed_by(piece)
                backlog.popleft()
        return arrival

    def _look_up(self, user: int, arrival: Arrival | None) -> tuple[Learner | None, Bookmark]:
        learner = (
            self.gate.admit(user, arrival.name, arrival.invitation) if arrival else self.gate.admit(user)
        )
        return learner, self.mailbox.bookmark(learner.id, Bookmark) if learner else Bookmark()

    async def _turn_away(self, arrival: Arrival) -> None:
        if arrival.query:
            await self.courier.acknowledge(arrival.query)
        if text := self.gate.refusal(arrival.user, with_link=bool(arrival.invitation)):
            await self.courier.send(arrival.user, html.escape(text, quote=False))

    async def _serve(self, user: int, learner: Learner, item: Item, last: Bookmark) -> Bookmark:
        turn: Turn | None
        match item:
            case Reminder(text):
                offer = Message(
                    text, (Action(Verb.REVIEW, "Review now"), Action(Verb.REMIND, "No more reminders", "off"))
                )
                await self.courier.send(user, html.escape(text), keyboard(offer, OUTSIDE))
                return last
            case Wake():
                # The first question may have been sent already, and an answer to it be on its way.
                turn = replace(await self._stored(self.tutor.send, learner, None), time=0.0)
            case Read(outcome, at):
                turn = await self._stored(self.tutor.send, learner, outcome, at)
                turn = None if turn.stale else turn
            case Arrival():
                turn = await (self._press if item.query else self._hear)(learner, item, last)
        if turn is None:
            return last
        if isinstance(turn.screen, Working):
            self.readings.start(user, learner, turn.screen.request, turn.position)
        elif not turn.aside:
            self.readings.drop(user)
        cause = item if isinstance(item, Arrival) else None
        shown = await display.show(self.courier, user, turn, last, cause)
        if shown.question != last.question and turn.time >= self.opened_at:
            # Sending may have been slow. A turn replayed from an earlier run may have been seen long ago.
            shown = replace(shown, asked_at=max(turn.time, self.tutor.clock() - READING_SECONDS))
        return shown

    async def _press(self, learner: Learner, press: Arrival, last: Bookmark) -> Turn | None:
        event = press.event
        if not isinstance(event, Pressed) or (press.at != last.position and not event.verb.works_anywhere):
            await self.courier.acknowledge(press.query, EXPIRED)
            return None
        await self.courier.acknowledge(press.query)
        if event.value != UNFOLD:
            return await self._take_turn(learner, press, event)
        turn = await self._stored(self.tutor.send, learner, None, press.at)
        await self.courier.change_keyboard(
            press.user, press.message, keyboard(turn.screen, turn.position, event.verb)
        )
        return None

    async def _hear(self, learner: Learner, message: Arrival, last: Bookmark) -> Turn:
        event, remark = message.event, message.remark
        for_the_question = isinstance(event, Typed) or (
            isinstance(event, Pressed) and not event.verb.works_anywhere
        )
        if for_the_question and last.question and message.letters[0].received_at < last.asked_at:
            event, remark = None, TOO_EARLY
        turn = await self._take_turn(learner, message, event)
        remark = COMMANDS if event == Pressed(Verb.HELP) else remark
        return replace(turn, remarks=(*turn.remarks, Notice(remark))) if remark else turn

    async def _take_turn(self, learner: Learner, arrival: Arrival, event: Input | None) -> Turn:
        at = None if arrival.at == OUTSIDE else arrival.at  # a button of home's must not skip "are you sure?"
        return await self._stored(self.tutor.send, learner, event, at, f"update {arrival.letters[0].key}")

    async def _stored(self, call: Callable[..., T], *arguments: object) -> T:
        """Calls the database off the event loop, and waits out its troubles: the arrival must not be lost."""
        failures = 0
        while True:
            failures += 1
            try:
                return await asyncio.get_running_loop().run_in_executor(self.clerk, partial(call, *arguments))
            except StoreError as error:
                log.warning("%s", error)
                await asyncio.sleep(pause_after(error, failures))
