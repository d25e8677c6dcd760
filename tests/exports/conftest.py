import re

import pytest

from tutorbot.exports.quiz import Quiz
from tutorbot.grading.verdict import Context
from tutorbot.questions.question import Question

AWKWARD = [
    "std::map",
    "e^{x^{2}}",
    "<script>alert(1)</script>",
    "a -> b",
    "=1+1",
    "%50% off",
    "// note",
    "T",
    "#1 ~ 2",
    r"C:\new\{x}",
    r"\(x\)",
    "[html]bold",
    "[sound:bell.mp3]",
    "[$]x[/$]",
    "{{c2::x}}",
    "A*",
    'R&D &amp; "co", Łódź',
]


@pytest.fixture(params=AWKWARD)
def awkward(request):
    """Text that means something in at least one of the formats."""
    return request.param


@pytest.fixture
def ask():
    def ask(sentence, answer, aliases=()):
        (start, end), *repeats = (found.span() for found in re.finditer(re.escape(answer), sentence))
        return Question(sentence, start, end, 0.75, repeats=tuple(repeats), context=Context(aliases=aliases))

    return ask


@pytest.fixture
def quiz(ask):
    questions = [
        ask("Most yeast is grown on molasses, though wild yeast lives on fruit.", "yeast"),
        ask("Dough rises because it traps carbon dioxide.", "carbon dioxide", aliases=("CO₂",)),
        ask("The stretchy protein of wheat is called gluten", "gluten"),
        ask("A baker’s dozen is one more than twelve.", "baker’s dozen"),
    ]
    return Quiz("Bread", "Adapted from “Bread”, https://example.org/Bread, CC BY-SA 4.0", questions)
