"""Moodle's GIFT format: a short-answer question on each line, with an empty line between."""

import re
from collections.abc import Iterator

from tutorbot.exports.quiz import Quiz, one_line, written_with
from tutorbot.questions.question import BLANK, Question

MAX_NAME = 60
_KEYBOARD = str.maketrans("‘’“”‐‑–—−\u00a0", "''\"\"----- ")


def as_gift(quiz: Quiz) -> bytes:
    title, digits = one_line(quiz.title)[:MAX_NAME], len(str(len(quiz.questions)))
    entries = [
        f"::{_escape(f'{title} {number:0{digits}}'.strip())}::[plain]{_body(question, quiz.source)}"
        for number, question in enumerate(quiz.questions, 1)
    ]
    return ("\n\n".join([f"// Source: {quiz.source}", *entries]) + "\n").encode()


def _body(question: Question, source: str) -> str:
    # Moodle drops comments, so the source also goes in the general feedback, shown once a pupil has answered.
    variants = " ".join(f"={_answer(variant)}" for variant in dict.fromkeys(_variants(question)))
    gap = f"{{{variants} ####{_escape(f'Source: {source}')}}}"
    if not question.sentence[question.end :].strip():
        gap = f"{BLANK} {gap}"  # a gap at the very end draws no blank of its own
    return written_with(question, _escape, lambda start, _: gap if start == question.start else BLANK)


def _variants(question: Question) -> Iterator[str]:
    """Moodle matches letter for letter, apart from case and its wildcard, the asterisk."""
    for name in (question.answer, *question.context.aliases):
        literal = one_line(name).replace("*", r"\*")
        for variant in (literal, literal.translate(_KEYBOARD)):
            # An arrow makes a matching question and has no escape, so a wildcard goes inside it.
            yield variant.replace("->", "→")
            yield variant.replace("->", "-*>")


def _answer(text: str) -> str:
    """A leading %50% would be read as a weight and a leading [html] as a format, unless one comes first."""
    return {"%": "%100%", "[": "[plain]"}.get(text[:1], "") + _escape(text)


def _escape(text: str) -> str:
    return re.sub(r"[\\#=~{}:]", r"\\\g<0>", text).replace("\r", "").replace("\n", r"\n")
