"""The slow work before an activity: reading a source and making questions, with no transaction open."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from tutorbot.dialogue.choosing import Offer, Option
from tutorbot.dialogue.drill import drill_of
from tutorbot.dialogue.events import Mode, Request, Stored, Upload, Words
from tutorbot.dialogue.lesson import Lesson
from tutorbot.dialogue.machine import Activity
from tutorbot.dialogue.practice import Practice, Purpose
from tutorbot.dialogue.preview import Preview
from tutorbot.dialogue.replies import Phase
from tutorbot.errors import AmbiguousTopic, SourceError
from tutorbot.lesson.plan import PAIRS, SPARES, make_plan, pool_size, too_short
from tutorbot.questions.question import Kind, Question
from tutorbot.settings import Settings
from tutorbot.sources import loading, parts
from tutorbot.sources.document import Document
from tutorbot.sources.source import File, Topic, interpret
from tutorbot.store import answers, cards, documents, lessons
from tutorbot.store.database import Database
from tutorbot.store.lessons import LessonKind
from tutorbot.tutor.asking import Asker
from tutorbot.tutor.library import narrowed
from tutorbot.tutor.turns import Access, Learner, Prepared, Ready, Unfinished

PRACTICE_QUESTIONS = 12
MOST_PAIRS = 30
LONG_TEXT_WORDS = 20_000
FEWEST_PART_WORDS = 300  # less is a title page or a dedication
SPARES_TO_PREVIEW = 6  # enough for a teacher to drop several questions


@dataclass(frozen=True)
class Preparation:
    settings: Settings
    database: Database
    learner: Learner
    request: Request
    progress: Callable[[str], None]

    def run(self, upload: bytes, random: Random, now: float) -> Prepared:
        request = self.request
        asker = Asker(self.settings, self.database, self.learner, self.progress)
        if request.mode is Mode.RATE:
            from tutorbot.tutor.rating import next_batch

            return next_batch(asker, random)
        if request.mode is not Mode.PRACTICE and (request.count or 0) > MOST_PAIRS:
            raise SourceError(f"A test has at most {MOST_PAIRS} questions; practice mode takes any number.")
        if request.pages:
            parts.page_ranges(request.pages)  # a mistyped list is refused before the slow reading
        try:
            whole = self._read(upload)
        except AmbiguousTopic as ambiguous:
            if not ambiguous.titles:
                raise
            options = tuple(
                Option(title, replace(request, source=Topic(title))) for title in ambiguous.titles
            )
            return Ready(Offer("Which article do you mean?", options, otherwise=request))
        document = narrowed(whole, request.section, request.pages)
        try:
            prepared = self._unfinished(whole, document) or self._ready(asker, whole, document, random)
        except SourceError:
            if not (request.section and isinstance(request.source, Stored)):
                raise
            prepared = Ready(self._parts(whole), notes=("That part gives too few questions.",))
        with self.database.writing() as db:
            documents.keep(db, self.learner.id, whole, now)
        return prepared

    def _read(self, upload: bytes) -> Document:
        at_machine = self.learner.access is Access.OWNER
        source = self.request.source
        match source:
            case Upload(name):
                return loading.read_bytes(upload, name)
            case Stored(id):
                with self.database.reading() as db:
                    document = (
                        documents.load(db, id) if id in documents.read_by(db, self.learner.id) else None
                    )
                if document:
                    return document
            case Words(words):
                source = interpret(words, files=at_machine)
        if (
            source is None
            or isinstance(source, Stored | Words)
            or (isinstance(source, File) and not at_machine)
        ):
            raise SourceError("That text isn't at hand; send it again.")
        return loading.load(source, self.settings, public_only=not at_machine, progress=self.progress)

    def _unfinished(self, whole: Document, document: Document) -> Unfinished | None:
        """Giving the same source again is how people expect to resume."""
        with self.database.reading() as db:
            for lesson in lessons.unfinished(db, self.learner.id):
                mode = Mode.PRACTICE if lesson.kind is LessonKind.PRACTICE else Mode.LESSON
                if (lesson.document, lesson.title, mode) == (whole.id, document.title, self.request.mode):
                    return Unfinished(lesson.id)
        return None

    def _ready(self, asker: Asker, whole: Document, document: Document, random: Random) -> Ready:
        if (
            self.request.section is None
            and not self.request.pages
            and len(whole.text.split()) > LONG_TEXT_WORDS
        ):
            return Ready(self._parts(whole))
        self.progress("Choosing questions…")
        with self.database.reading() as db:
            taken = (
                set()
                if self.request.mode is Mode.SHARE
                else cards.sentences_used(db, self.learner.id, whole.id)
            )
        notes = whole.notes
        if any(sentence in document.text for sentence in taken):
            with suppress(SourceError):  # too few are left
                activity = self._activity(asker, whole.id, document, taken, random)
                if not _is_cut_short(activity):
                    return Ready(activity, whole.id, (*notes, *self._shortfall(activity)))
            notes += ("You have had most of this text's questions, so some come again.",)
        activity = self._activity(asker, whole.id, document, set(), random)
        return Ready(activity, whole.id, (*notes, *self._shortfall(activity)))

    def _parts(self, whole: Document) -> Offer:
        stored = replace(self.request, source=Stored(whole.id))
        options = [
            Option(part.title, replace(stored, section=f"#{number}"))
            for number, part in enumerate(parts.parts(whole), 1)
            if part.words >= FEWEST_PART_WORDS
        ]
        everything = Option("The whole text", replace(stored, section=""))
        return Offer("This is a long text. Which part would you like?", (*options, everything))

    def _activity(
        self, asker: Asker, id: str, document: Document, taken: set[str], random: Random
    ) -> Activity:
        def ask(count: int) -> list[Question]:
            questions = asker.ask(document, count, taken)
            if self.request.mode is Mode.SHARE:  # the teacher's own overrides are not the class's
                return questions
            with self.database.reading() as db:
                return answers.with_accepted(db, self.learner.id, questions)

        title, credit, size = document.title, document.credit, self.request.count or PAIRS
        match self.request.mode:
            case Mode.PRACTICE:
                questions = sorted(ask(self.request.count or PRACTICE_QUESTIONS), key=lambda q: q.block)
                if not questions:
                    raise too_short(0)
                return Practice(title, Purpose.NEW, drill_of(Phase.PRACTICE, questions, title), credit)
            case Mode.SHARE:
                plan = make_plan(
                    document, ask(pool_size(size, SPARES_TO_PREVIEW)), size, random, SPARES_TO_PREVIEW
                )
                return Preview(title, credit, id, plan)
            case _:
                return Lesson(title, credit, make_plan(document, ask(pool_size(size, SPARES)), size, random))

    def _shortfall(self, activity: Activity) -> list[str]:
        match activity:
            case Practice(drill=drill) if len(drill.queue) < (self.request.count or 0):
                return [f"This text has only {len(drill.queue)} good questions."]
            case Lesson(plan=plan) if plan.size < (self.request.count or 0):
                return [f"This text has good questions for only {plan.size} in each test."]
        return []


def _is_cut_short(activity: Activity) -> bool:
    """Whether a lesson repeats its test for want of questions. A glossary's always repeats."""
    return (
        isinstance(activity, Lesson)
        and activity.plan.repeated
        and activity.plan.pairs[0].a.kind is not Kind.DEFINITION
    )
