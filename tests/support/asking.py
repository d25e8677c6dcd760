"""Question making with the real pipeline and the shipped models."""

from tutorbot.questions import pipeline
from tutorbot.questions.making import make_questions
from tutorbot.questions.model import shipped
from tutorbot.questions.parsing import parse_all
from tutorbot.settings import QuestionSettings
from tutorbot.sources.document import Block, Document

VOLCANOES = (
    "A volcano is a rupture in the crust of a planet through which molten rock escapes. "
    "Molten rock that is still underground is called magma. "
    "A caldera is a broad hollow that forms when the ground collapses into an emptied chamber.",
    "Fragments of rock that an eruption throws into the air are known as tephra. "
    "A lahar is a fast mudflow of ash and water that runs down a river valley. "
    "An opening that gives off only steam and gas is called a fumarole.",
    "Pliny the Younger described the eruption of Vesuvius in two letters to the historian Tacitus. "
    "The island of Krakatoa was almost destroyed by an eruption in 1883.",
)


def nlp():
    return pipeline.load("", lambda message: None)


def parse(sentence):
    return parse_all([sentence], nlp())[0]


def document_of(*blocks, title="Notes"):
    return Document(title, tuple(Block(block) if isinstance(block, str) else block for block in blocks))


def ask(document, count=50, models=None, **options):
    options = {"threshold": QuestionSettings().threshold} | options
    return make_questions(document, count, nlp(), models or shipped(), **options)


def span_of(answer, sentence):
    start = sentence.index(answer)
    return start, start + len(answer)
