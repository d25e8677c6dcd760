"""Who gets in, and how much they may ask for."""

import logging
import time
from collections import defaultdict, deque

from tutorbot.lesson.schedule import DAY
from tutorbot.tutor.classes import LINK_REFUSED
from tutorbot.tutor.turns import Access, Learner
from tutorbot.tutor.tutor import Tutor

PREFIX = "telegram:"
STRANGER_SECONDS = 2.0  # between replies to someone who is turned away

log = logging.getLogger(__name__)


def user_of(learner: str) -> int:
    return int(learner.removeprefix(PREFIX))


class Gate:
    def __init__(self, tutor: Tutor) -> None:
        self.tutor, self.settings = tutor, tutor.settings.telegram
        self.sources: defaultdict[int, deque[float]] = defaultdict(deque)
        self.turned_away: dict[int, float] = {}

    def admit(self, user: int, name: str = "", token: str = "") -> Learner | None:
        id = f"{PREFIX}{user}"
        if self.settings.open_to_all or user in self.settings.allowed_users:
            return Learner(id, Access.MEMBER, name)
        return Learner(id, Access.PUPIL, name) if self.tutor.admits(id, token) else None

    def refusal(self, user: int, *, with_link: bool) -> str:
        """What to tell a stranger; nothing, if they have just been told."""
        now = time.monotonic()
        self.turned_away = {
            who: when for who, when in self.turned_away.items() if now - when < STRANGER_SECONDS
        }
        if user in self.turned_away:
            return ""
        self.turned_away[user] = now
        if with_link:
            return LINK_REFUSED
        log.info(
            "Turned away user %d. To let them in, add that id to telegram.allowed_users "
            "(or TUTORBOT_TELEGRAM__ALLOWED_USERS) and restart.",
            user,
        )
        return f"This bot is private. To get in, give your id, {user}, to {self.settings.contact}."

    def take_source(self, user: int) -> bool:
        """Counts a source against the user's daily quota, if any of that is left."""
        now, taken = time.monotonic(), self.sources[user]
        while taken and now - taken[0] > DAY:
            taken.popleft()
        if len(taken) >= self.settings.sources_per_day:
            return False
        taken.append(now)
        return True
