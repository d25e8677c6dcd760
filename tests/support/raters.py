"""Simulated raters with a taste, who give their ratings through the real dialogue."""

import json
import re
import subprocess
import time
from itertools import cycle

from tests.support.crashes import COMMAND
from tests.support.learners import AtTutor
from tutorbot.dialogue.events import Mode, Pressed, Request, Verb
from tutorbot.dialogue.replies import Ask, Card, Working
from tutorbot.store import ratings, retrainings
from tutorbot.tutor import labels, retraining, shared_models
from tutorbot.tutor.asking import Asker
from tutorbot.tutor.turns import TERMINAL

# Told from the answer's letters, as a person would, and not from the models' features.
KINDS = {
    "years": lambda answer: bool(re.search(r"\b(?:1\d{3}|20\d\d)s?\b", answer)),
    "figures": lambda answer: bool(re.search(r"(?<![A-Za-z-])\d", answer)),
    "names": lambda answer: bool(re.fullmatch(r"[A-Z][a-zà-ÿ.]+(?:.* [A-Z]\w*)?", answer)),
    "phrases": lambda answer: " " in answer,
    "single words": lambda answer: " " not in answer,
}


def asker(tutor, learner=TERMINAL, progress=lambda message: None):
    return Asker(tutor.settings, tutor.database, learner, progress)


def stored(tutor):
    with tutor.database.reading() as db:
        return ratings.everyones(db)


def state(tutor):
    with tutor.database.reading() as db:
        return retrainings.latest(db)


class Rater(AtTutor):
    def practise(self, source, count, dislikes=None):
        """Gives up on each question, so that its answer shows and a flag has only half its weight."""
        self.press(Verb.HOME).ask_for(Request(source, Mode.PRACTICE, count, section=""))
        asked = 0
        while isinstance(self.screen, Ask):
            answer, asked = self.press(Verb.SKIP).screen.answer, asked + 1
            if dislikes and dislikes(answer):
                self.press(Verb.FLAG)
            else:
                (self.press(Verb.GOOD) if dislikes else self).press(Verb.NEXT)
        return asked

    def read(self, sources):
        for source in sources:
            self.practise(source, 1)
        return self

    def rate_in_practice(self, sources, dislikes, count=30):
        turns = cycle(sources)
        while count:
            asked = self.practise(next(turns), min(10, count), dislikes)
            assert asked, self.said
            count -= asked

    def start_rating(self):
        return self.press(Verb.HOME).ask_for(Pressed(Verb.RATE))

    def give(self, verb):
        self.press(verb)
        return self.ask_for(None) if isinstance(self.screen, Working) else self

    def rate(self, dislikes, count=30):
        self.start_rating()
        for _ in range(count):
            assert isinstance(self.screen, Card), self.said
            self.give(Verb.BAD if dislikes(self.screen.answer) else Verb.GOOD)
        return self.press(Verb.CANCEL)


def import_rows(tutor, folder, rows):
    path = folder / "ratings.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return " ".join(labels.import_file(tutor, path))


def kill_retraining(tutor, rounds, random):
    """kill -9 at any moment of a `tutorbot retrain` that would promote. Says how often that came first."""
    before, promotions = stored(tutor), 0
    began = time.monotonic()
    subprocess.run([*COMMAND, "retrain"], check=True, capture_output=True)
    seconds, whole = time.monotonic() - began, state(tutor)
    assert whole.version
    for _ in range(rounds):
        retraining.roll_back(tutor, 0)
        with tutor.database.writing() as db:  # so that it is also killed while parsing and storing
            ratings.cache_rows(db, "gap", dict.fromkeys(rating.key for rating in before))
        with subprocess.Popen(
            [*COMMAND, "retrain"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as run:
            time.sleep(random.uniform(0.1, 1.1) * seconds)
            run.kill()
        left = state(tutor)
        assert stored(tutor) == before
        assert not shared_models.is_damaged(left)
        assert (left.gap is None) == (left.version == 0) == left.rolled_back
        promotions += left.version > 0
    retraining.retrain_shared(tutor)
    assert state(tutor).version
    return promotions
