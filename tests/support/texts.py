"""Made-up material with known answers, for tests that need no language pipeline."""

from random import Random

from tutorbot.lesson.plan import make_plan
from tutorbot.questions.question import Question
from tutorbot.sources.document import Block, Document

WORDS = [
    *(
        "basalt",
        "cobalt",
        "dynamo",
        "falcon",
        "glacier",
        "harbour",
        "isotope",
        "jasmine",
        "kernel",
        "lantern",
    ),
    *("magnet", "nectar", "orchid", "pendulum", "quartz", "ribbon", "saddle", "tundra", "umbrella", "velvet"),
    *("walnut", "xylem", "yeast", "zephyr"),
]
FILLER = "Nobody who has looked into the matter with any care has ever found a reason to doubt it."


def question_in(sentence, answer, block=0, **fields):
    start = sentence.index(answer)
    return Question(sentence, start, start + len(answer), block=block, **fields)


def material(count=20, title="Crates", random=None):
    """A document, and a question on each of its paragraphs."""
    random = random or Random(0)
    questions = [
        question_in(
            f"Crate number {n} holds the {word} today.", word, n, difficulty=random.random(), gap_score=0.9
        )
        for n, word in enumerate(WORDS[:count])
    ]
    blocks = tuple(Block(f"{FILLER} {question.sentence} {FILLER} {FILLER}") for question in questions)
    return Document(title, blocks), questions


def made_up_plan(seed=0, size=6, count=20, **options):
    document, questions = material(count, random=Random(seed))
    return make_plan(document, questions, size, Random(seed), **options)
