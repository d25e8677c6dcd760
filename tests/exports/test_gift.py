"""Moodle is not at hand, so the file is read here by the rules that its importer follows."""

import re
from typing import NamedTuple

from tutorbot.exports.formats import Format, export
from tutorbot.exports.quiz import Quiz

SPECIAL = "\\:#={}~"
PRIVATE = 0xE000


class ShortAnswer(NamedTuple):
    name: str
    text: str
    patterns: list[str]
    feedback: str

    def accepts(self, typed):
        for pattern in self.patterns:
            literals = [re.escape(part.replace(r"\*", "*")) for part in re.split(r"(?<!\\)\*", pattern)]
            if re.fullmatch(".*".join(literals), typed, re.IGNORECASE):
                return True
        return False


def imported(quiz):
    lines = [line for line in export(quiz, Format.GIFT).decode().split("\n") if not line.startswith("//")]
    return [read_entry(entry.strip()) for entry in "\n".join(lines).strip().split("\n\n")]


def read_entry(entry):
    entry = re.sub(r"\\([\\:#={}~])", lambda found: chr(PRIVATE + SPECIAL.index(found[1])), entry)
    assert "\\" not in entry
    name, before, gap, after = re.fullmatch(r"::([^:]*)::\[plain]([^{}]*)\{([^{}]*)}([^{}]*)", entry).groups()
    answers, feedback = gap.split("####")
    assert answers.startswith("=") and not re.search("->|~|#", answers), "not a short-answer question"
    patterns = []
    for answer in answers.split("=")[1:]:
        weight, pattern = re.fullmatch(r"(?:%(\d+)%)?(?:\[(?:plain|html)])?(.*)", answer.strip()).groups()
        assert weight in (None, "100")
        patterns.append(restored(pattern))
    text = before + ("_____" if after else "") + after
    return ShortAnswer(restored(name), restored(text).strip(), patterns, restored(feedback))


def restored(text):
    return text.translate({PRIVATE + i: sign for i, sign in enumerate(SPECIAL)})


def test_every_blank_shows_even_a_repeat_or_one_at_the_very_end(quiz):
    assert [entry.text for entry in imported(quiz)] == [question.prompt for question in quiz.questions]


def test_aliases_and_keyboard_punctuation_are_accepted(quiz):
    _, gas, _, dozen = imported(quiz)
    assert gas.patterns == ["carbon dioxide", "CO₂"]
    assert dozen.accepts("baker's dozen")


def test_the_source_reaches_each_question(quiz):
    assert {entry.feedback for entry in imported(quiz)} == {f"Source: {quiz.credit}"}


def test_awkward_text_stays_text_everywhere(ask, awkward):
    questions = [ask(f"We write {awkward} here.", awkward), ask(f"{awkward} is no yeast {awkward}", "yeast")]
    as_answer, as_prompt = imported(Quiz(f"{awkward}\n\n{awkward}"[:50], f"{awkward}\n\nlicence", questions))
    assert as_answer.accepts(awkward)
    assert not as_answer.accepts(awkward + " and more")
    assert as_answer.name.startswith(awkward)
    assert as_prompt.text == questions[1].prompt
    assert as_prompt.feedback == f"Source: {awkward} licence"
