"""The door itself. Every turn is committed before it is returned.

A front-end loops: send an event and show the Turn. If its screen is `Working`, call `prepare` in a
thread or process, and send what that returns, at the turn's position.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any, Self

from tutorbot.dialogue.events import Input, Pressed, Request, Verb
from tutorbot.dialogue.replies import Attachment, Notice
from tutorbot.errors import TutorError
from tutorbot.settings import Settings, load_settings
from tutorbot.store import learners, lessons, shares
from tutorbot.store.codec import decode, encode
from tutorbot.store.database import Database
from tutorbot.tutor import conversation, progress, review
from tutorbot.tutor.turns import OUTSIDE, Failed, Learner, Position, Prepared, Turn
from tutorbot.tutor.visit import Visit

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # only the bot keeps a log


class Tutor:
    """Safe to share between threads."""

    def __init__(
        self,
        settings: Settings | None = None,
        clock: Callable[[], float] = time.time,
        random: Random | None = None,
    ) -> None:
        self.settings = settings or load_settings()
        self.database = Database(self.settings.database.url)
        self.clock = clock
        self.random = random or Random()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def send(
        self,
        learner: Learner,
        event: Input | Prepared | None,
        at: Position | None = None,
        key: str | None = None,
    ) -> Turn:
        """Takes a turn at the position that the learner saw, or else wherever they last were.

        Without an event it only shows that place. A `key` seen before gets its earlier turn again.
        """
        with self.database.writing() as db:
            row = learners.arrive(db, learner.id, learner.name)
            if key and (receipt := learners.receipt(db, learner.id, key)):
                return decode(Turn, receipt)
            visit = Visit(db, learner, self.settings, self.clock(), row.wants_reminders)
            turn = conversation.take_turn(visit, event, at, row.activity)
            if key and not visit.erased:
                learners.keep_receipt(db, learner.id, key, encode(_without_files(turn)), visit.now)
            return turn

    def greet(self, learner: Learner, wish: Input | None = None) -> Turn:
        """A terminal's first turn: what was asked for, else the question last left, else home."""
        if wish is None and (turn := self.send(learner, None)).under_way:
            return replace(turn, remarks=(Notice("Welcome back. This is where you left off."),))
        return self.send(learner, wish or Pressed(Verb.HOME), OUTSIDE)

    def figures(self, learner: Learner) -> dict[str, Any]:
        with self.database.reading() as db:
            return progress.figures(db, learner.id, self.clock())

    def prepare(
        self,
        learner: Learner,
        request: Request,
        progress: Callable[[str], None] = lambda _: None,
        upload: bytes = b"",
    ) -> Prepared:
        """Reads a request's source and makes its questions. `upload` is the content of an Upload."""
        from tutorbot.tutor.preparing import Preparation

        try:
            return Preparation(self.settings, self.database, learner, request, progress).run(
                upload, self.random, self.clock()
            )
        except TutorError as error:
            return Failed(str(error))
        except Exception as error:  # whatever a strange file sets off, the learner must not be left waiting
            log.exception("Preparing a lesson failed")
            return Failed(f"Something in that text was too much for tutorbot ({type(error).__name__}).")

    def improve(self) -> None:
        """Retrains the shared models if that is due. It can take seconds, so call it in the background."""
        from tutorbot.tutor.retraining import retrain_if_due

        try:
            retrain_if_due(self)
        except TutorError as error:
            log.warning("Retraining failed: %s", error)

    def admits(self, pupil: str, token: str = "") -> bool:
        """Whether someone has joined a class, or brings a link that lets them."""
        with self.database.reading() as db:
            share = shares.by_token(db, token) if token else None
            return bool(share and share.is_open) or lessons.is_pupil(db, pupil)

    def claim_reminders(self) -> list[tuple[str, str]]:
        """Whom to remind now, and in what words. They are marked first, so that a restart repeats none."""
        with self.database.writing() as db:
            return review.claim_reminders(db, self.clock())


def _without_files(turn: Turn) -> Turn:
    """They can be large, and are easily asked for again."""
    instead = Notice("If the file didn't come, ask for it again.")
    return replace(turn, remarks=tuple(instead if isinstance(r, Attachment) else r for r in turn.remarks))
