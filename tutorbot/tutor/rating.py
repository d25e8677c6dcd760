"""Deals the questions to rate, from the learner's own documents."""

from random import Random

from tutorbot.dialogue.rating import Candidate
from tutorbot.errors import TutorError
from tutorbot.questions.making import rival_gaps
from tutorbot.store import documents
from tutorbot.tutor.asking import Asker
from tutorbot.tutor.turns import Dealt


def next_batch(asker: Asker, random: Random) -> Dealt:
    with asker.database.reading() as db:
        ids = documents.read_by(db, asker.learner.id)
        document = documents.load(db, ids[0]) if ids else None
    questions = rival_gaps(document, 40, asker.nlp, asker.models).questions if document else []
    if not questions:
        raise TutorError("There is nothing to rate yet: take a lesson first.")
    return Dealt(tuple(Candidate(q, ids[0]) for q in random.sample(questions, min(4, len(questions)))))
