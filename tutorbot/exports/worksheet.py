"""A page to print: each form on its own sheet, then the answer key. Only the key may show an answer."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from urllib.parse import unquote

from tutorbot.exports.quiz import Quiz, one_line, written_with
from tutorbot.questions.giveaways import unless_telling
from tutorbot.questions.question import BLANK, Question

Forms = dict[str, Sequence[Question]]

UNTITLED = "Worksheet"
SOURCE_WITHHELD = "named on the answer key"


def as_html(quiz: Quiz) -> bytes:
    forms = {"Form A": quiz.forms[0], "Form B": quiz.forms[1]} if quiz.forms else {"": quiz.questions}
    title = _unless_telling(one_line(quiz.title), forms) or UNTITLED
    source = _unless_telling(quiz.source, forms) or SOURCE_WITHHELD
    sheets = [_sheet(title, name, _questions(questions), source) for name, questions in forms.items()]
    key = _sheet(one_line(quiz.title) or UNTITLED, "Answer key", _key(forms), quiz.source)
    style = files(__package__).joinpath("worksheet.css").read_text(encoding="utf-8")
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
{style}</style>
</head>
<body>
{"".join(sheets)}{key}</body>
</html>
""".encode()


def _unless_telling(text: str, forms: Forms) -> str:
    readable = unquote(text)  # a link to the source spells its title too
    return unless_telling(readable, (question for form in forms.values() for question in form)) and text


def _sheet(title: str, label: str, content: str, source: str) -> str:
    return f"""<section>
<header><h1>{escape(title)}</h1><p>{label}</p></header>
{content}
<footer>Source: {escape(source)}</footer>
</section>
"""


def _questions(questions: Sequence[Question]) -> str:
    items = [written_with(q, escape, lambda *_: f'<span class="blank">{BLANK}</span>') for q in questions]
    advice = " Blanks in one sentence share an answer." if any(q.repeats for q in questions) else ""
    return f"""<p class="pupil">Name <span class="name"></span> Date <span></span>
Score <span class="score"></span> / {len(questions)}</p>
<p>Fill in the blanks.{advice}</p>
{_numbered(items, "questions")}"""


def _key(forms: Forms) -> str:
    return "\n".join(
        f"<h2>{name or 'Answers'}</h2>\n{_numbered([_answer(q) for q in questions], 'answers')}"
        for name, questions in forms.items()
    )


def _answer(question: Question) -> str:
    aliases = escape("; ".join(question.context.aliases))
    return escape(question.answer) + (f' <span class="also">(also: {aliases})</span>' if aliases else "")


def _numbered(items: list[str], kind: str) -> str:
    return "\n".join([f'<ol class="{kind}">', *(f"<li>{item}</li>" for item in items), "</ol>"])
