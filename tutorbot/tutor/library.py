"""Questions without a lesson, as the terminal's learner would get them."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from random import Random
from typing import TYPE_CHECKING

from tutorbot.errors import SourceError, TutorError
from tutorbot.exports.quiz import Quiz
from tutorbot.lesson.plan import make_plan, pool_size, questions_of, too_short
from tutorbot.locations import database_file
from tutorbot.questions import making, model, pipeline
from tutorbot.questions.question import Question
from tutorbot.settings import Settings, load_settings
from tutorbot.sources import loading, parts
from tutorbot.sources.document import Document, Span
from tutorbot.sources.source import File, Topic, interpret
from tutorbot.tutor.turns import TERMINAL

if TYPE_CHECKING:
    from tutorbot.tutor.asking import Asker


def read(source: str | os.PathLike[str]) -> Document:
    """Reads a file, a URL or "wiki:Topic"."""
    meant = interpret(source) if isinstance(source, str) else File(os.fspath(source))
    if isinstance(meant, Topic) and not str(source).strip().lower().startswith("wiki:"):
        raise SourceError(f'There is no such file: {source}. For Wikipedia, write "wiki:{source}".')
    return loading.load(meant, load_settings())


def make_questions(document: Document, count: int = 10) -> list[Question]:
    """The best questions first; fewer than `count` if fewer are good."""
    if count < 0:
        raise TutorError("The number of questions can't be negative.")
    return _ask(document, count)


def score_gaps(sentence: str, spans: Sequence[Span]) -> list[float]:
    """For each (start, end), the probability that people rate that gap Good."""
    with _asker(load_settings()) as asker:
        return asker.score(sentence, spans)


def narrowed(document: Document, section: str | None, pages: str) -> Document:
    document = parts.pick_pages(document, pages) if pages else document
    return parts.pick_section(document, section) if section else document


def make_quiz(document: Document, count: int, two_forms: bool, progress: Callable[[str], None]) -> Quiz:
    """With `two_forms`, half of the questions are in each."""
    ranked = _ask(document, pool_size(count // 2, spares=0) if two_forms and count > 1 else count, progress)
    if not ranked:
        raise too_short(0)
    if two_forms and len(ranked) > 1:
        plan = make_plan(document, ranked, count // 2, Random(document.id), spares=0)
        if not plan.repeated:
            forms = (
                plan.in_order(pair.a for pair in plan.pairs),
                plan.in_order(pair.b for pair in plan.pairs),
            )
            return Quiz(document.title, document.credit, questions_of(plan.pairs), forms)
    return Quiz(document.title, document.credit, ranked[:count])


def _ask(document: Document, count: int, progress: Callable[[str], None] = lambda _: None) -> list[Question]:
    settings = load_settings()
    if settings.database.url or database_file().exists():
        with _asker(settings, progress) as asker:
            return asker.ask(document, count)
    # Nothing has been rated, and importing the store would take as long as making the questions.
    nlp = pipeline.load(settings.questions.pipeline, progress)
    return making.make_questions(
        document, count, nlp, model.shipped(), threshold=settings.questions.threshold
    )


@contextmanager
def _asker(settings: Settings, progress: Callable[[str], None] = lambda _: None) -> Iterator["Asker"]:
    from tutorbot.store.database import Database
    from tutorbot.tutor.asking import Asker

    with closing(Database(settings.database.url)) as database:
        yield Asker(settings, database, TERMINAL, progress)
