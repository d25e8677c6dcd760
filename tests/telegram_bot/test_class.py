"""A whole class, through the Bot API server."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

from tests.support.hosted import USER, Hosted
from tests.support.learners import Talker
from tests.support.simulation import Simulated
from tutorbot.dialogue.events import Typed
from tutorbot.lesson.plan import questions_of
from tutorbot.store import shares


class Pupil(Talker):
    """Acts through the chat, from a thread of its own."""

    def __init__(self, chatter, key):
        self.chatter, self.key = chatter, key

    @property
    def screen(self):
        return self.chatter.hosted.tutor.send(self.chatter.learner, None).screen

    def send(self, event):
        api, user = self.chatter.api, self.chatter.user
        before = self.chatter.last
        if isinstance(event, Typed):
            api.say(user, event.text, name=self.chatter.name)
        else:
            data = next(data for data in before.buttons.values() if data.endswith(f":{event.verb}:"))
            api.tap(user, before.id, data, self.chatter.name)
        with api.changed:
            assert api.changed.wait_for(lambda: self.chatter.last is not before, 60)


async def test_the_teachers_report_recovers_the_true_gain_of_thirty_pupils():
    async with Hosted() as hosted:
        teacher = hosted.person()
        await teacher.type("/share sample:science"), await teacher.tap("Drop: 3")
        token = re.search(
            r"t\.me/example_tutor_bot\?start=([\w-]{24,64})\b", await teacher.tap("Make the link")
        )[1]
        with hosted.tutor.database.reading() as db:
            questions = questions_of(shares.by_token(db, token).lesson.plan.pairs)
        key = {question.prompt: question.answer for question in questions}
        chatters = [hosted.person(USER + n, f"<b>Pupil {n}") for n in range(1, 31)]
        for chatter in chatters:
            assert "will see your name" in await chatter.type(f"/start {token}")
        pupils = [Simulated(n, from_passages=0.7) for n in range(30)]
        with ThreadPoolExecutor(10) as room:
            lessons = (
                room.submit(p.take, Pupil(c, key), questions) for p, c in zip(pupils, chatters, strict=True)
            )
            await asyncio.gather(*map(asyncio.wrap_future, lessons))

        results = await teacher.type("/results")
        assert "30 of 30 pupils finished" in results
        gain = int(re.search(r"Gain: ([+-]\d+) points", results)[1])
        assert abs(gain - mean(pupil.true_gain for pupil in pupils)) < 15  # three standard errors
        assert "Normalised change" in results
        await teacher.tap("CSV")
        assert next(m.file for m in hosted.api.shown(USER) if m.file)[1].count(b"<b>Pupil") == 30

        for forbidden in ("/results", "/learn sample:history", "/share sample:history", "/export"):
            assert "nothing else" in await chatters[0].type(forbidden)
        assert "Over 1 lesson" in await chatters[0].type("/stats")
