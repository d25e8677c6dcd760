"""Simulated learners, who see only what the dialogue shows them."""

from random import Random
from statistics import mean

from tests.support.learners import in_lesson
from tutorbot.dialogue.events import Verb
from tutorbot.dialogue.replies import Ask, Card, Page, Phase, Report
from tutorbot.lesson.plan import questions_of


class Simulated:
    """Knows easy answers more often than hard ones; may learn from passages, or from shown answers."""

    def __init__(self, seed, prior=0.35, from_passages=0.0, memorises=False, flags_misses=False):
        self.random = Random(f"learner {seed}")
        self.prior, self.from_passages = prior, from_passages
        self.memorises, self.flags_misses = memorises, flags_misses

    def take(self, talker, questions):
        chances = {q.prompt: self.prior * (1.5 - q.difficulty) for q in questions}
        known = {prompt for prompt, chance in chances.items() if self.random.random() < chance}
        self.true_gain = 100 * self.from_passages * (1 - mean(chances.values()))
        while not isinstance(screen := talker.screen, Report):
            if isinstance(screen, Ask):
                gives_up = (
                    self.flags_misses and screen.prompt not in known and talker.phase is Phase.POST_TEST
                )
                talker.press(Verb.FLAG) if gives_up else talker.answer(screen.prompt in known)
                continue
            if isinstance(screen, Page):
                text = " ".join(passage.text for passage in screen.passages)
                read = [question.prompt for question in questions if question.sentence in text]
                known |= {prompt for prompt in read if self.random.random() < self.from_passages}
            if isinstance(screen, Card) and self.memorises:
                known.add(screen.prompt)
            talker.press(Verb.NEXT)


def lessons(count, **traits):
    """The result and the true gain of each."""
    for seed in range(count):
        talker, learner = in_lesson(seed), Simulated(seed, **traits)
        learner.take(talker, questions_of(talker.state.plan.pairs))
        yield talker.state.sheet.result(), learner.true_gain
