"""For a front-end that must acknowledge messages before it has dealt with them, and survive a crash."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from tutorbot.store import inbox, learners
from tutorbot.store.codec import decode, encode
from tutorbot.store.inbox import Letter
from tutorbot.tutor.tutor import Tutor

__all__ = ["Letter", "Mailbox"]

T = TypeVar("T")


class Mailbox:
    def __init__(self, tutor: Tutor) -> None:
        self.database, self.clock = tutor.database, tutor.clock

    def receive(self, contents: Mapping[int, str]) -> list[Letter]:
        with self.database.writing() as db:
            return inbox.add(db, contents, self.clock())

    def left_over(self) -> tuple[list[Letter], list[str]]:
        """From an earlier run: the letters not dealt with, and the learners left waiting for a lesson."""
        with self.database.reading() as db:
            return inbox.pending(db), learners.waiting(db)

    def bookmark(self, learner: str, kind: type[T]) -> T:
        with self.database.reading() as db:
            stored = learners.bookmark(db, learner)
        return decode(kind, stored) if stored else kind()

    def settle(
        self, keys: Collection[int], learner: str = "", bookmark: object = None, waiting: bool = False
    ) -> None:
        """The letters are dealt with, and the bookmark notes what the learner now sees."""
        with self.database.writing() as db:
            inbox.settle(db, keys)
            if bookmark is not None:
                learners.change(db, learner, bookmark=encode(bookmark), waiting=waiting)
