import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sqlalchemy import update

import tutorbot
from tests.support.chronicles import chronicle, rating_rows
from tests.support.raters import KINDS, Rater, asker, import_rows
from tutorbot.dialogue.events import Mode, Request, Verb
from tutorbot.dialogue.records import Label, Reason
from tutorbot.questions import matrices
from tutorbot.sources import loading
from tutorbot.sources.source import Sample
from tutorbot.store import tables
from tutorbot.store.ratings import StoredRating
from tutorbot.tutor import examples
from tutorbot.tutor.examples import Subject, vote
from tutorbot.tutor.turns import Access, Learner

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


CHRONICLES = [chronicle(5), chronicle(6)], [chronicle(20), chronicle(21), chronicle(22)], 24
SAMPLES = [Sample("science"), Sample("history")], [Sample("computing")], 15


@pytest.mark.parametrize("way", ["practice", "rating mode"])
@pytest.mark.parametrize(
    ("kind", "own", "unseen", "count"),
    [("years", *CHRONICLES), ("names", *CHRONICLES), ("phrases", *SAMPLES)],
    ids=["years", "names", "phrases"],
)
def test_thirty_ratings_halve_a_disliked_kind_on_unseen_texts(tutor, way, kind, own, unseen, count):
    documents, dislikes = [loading.load(source, tutor.settings) for source in unseen], KINDS[kind]

    def share(asking):
        return np.mean([dislikes(q.answer) for document in documents for q in asking.ask(document, count)])

    before, rater = share(asker(tutor)), Rater(tutor)
    if way == "practice":
        rater.practise(own[1], 30 - rater.practise(own[0], count, dislikes), dislikes)
    else:
        rater.read(own).rate(dislikes)
    assert len(asker(tutor).ratings) == 30
    assert before > 0.05
    assert share(asker(tutor)) <= before / 2
    assert share(asker(tutor, Learner("another", Access.MEMBER))) == before


@pytest.mark.parametrize(
    ("opinion", "gap", "importance"),
    [
        ({"label": Label.GOOD}, (True, 1), (True, 1)),
        ({"label": Label.OKAY}, (False, 1), (True, 1)),
        ({}, (False, 1), None),
        ({"missed": True}, (False, 0.5), None),
        ({"reason": Reason.OBVIOUS}, (False, 1), None),
        ({"reason": Reason.UNANSWERABLE, "missed": True}, (False, 1), None),
        ({"reason": Reason.UNIMPORTANT}, None, (False, 1)),
        ({"reason": Reason.BROKEN}, None, None),
        ({"glossary": True}, None, None),
        ({"label": Label.GOOD, "document": None}, (True, 1), None),
    ],
)
def test_the_reason_decides_what_a_rating_teaches(database_url, opinion, gap, importance):
    rating = replace(StoredRating("ann", "id", "Iron rusts.", 0, 4, Label.BAD, document="notes"), **opinion)
    assert [cast and cast[2:] for cast in (vote(rating, subject) for subject in Subject)] == [gap, importance]


def test_not_important_lowers_the_rank_and_undo_restores_it(tutor):
    rater = Rater(tutor).ask_for(Request(chronicle(5), Mode.PRACTICE, 5))
    document = loading.load(chronicle(5), tutor.settings)
    [flagged] = [q for q in asker(tutor).ask(document, 30) if q.prompt == rater.screen.prompt]
    row = matrices.importance_matrix(
        document,
        [(flagged.sentence, (flagged.start, flagged.end))],
        asker(tutor).nlp,
        Subject.IMPORTANCE.shipped,
    )
    rater.press(Verb.FLAG).press(Verb.WHY, Reason.UNIMPORTANT)
    assert asker(tutor).models.importance.logit(row) < Subject.IMPORTANCE.shipped.logit(row) - 0.1
    assert asker(tutor).models.gap is Subject.GAP.shipped
    rater.press(Verb.UNDO)
    assert asker(tutor).models.importance is Subject.IMPORTANCE.shipped


def test_flagging_everything_still_leaves_a_lesson(tutor):
    Rater(tutor).rate_in_practice([Sample("science"), Sample("history")], lambda answer: True, 40)
    assert len(tutorbot.make_questions(tutorbot.read("sample:computing"), 16)) == 16


def test_ratings_are_parsed_once_unless_the_features_change_or_the_cache_rots(tutor, tmp_path, monkeypatch):
    rows, parsed, parse = rating_rows(judges=0), [], matrices.parse_all
    monkeypatch.setattr(matrices, "parse_all", lambda texts, nlp: parsed.extend(texts) or parse(texts, nlp))
    import_rows(tutor, tmp_path, rows)
    weights = asker(tutor).models.gap.weights
    assert asker(tutor).models.gap.weights == pytest.approx(weights)
    assert len(parsed) == len(rows)
    monkeypatch.setattr(examples, "fingerprint", lambda: "upgraded")
    assert asker(tutor).models.gap.weights == pytest.approx(weights)
    with tutor.database.writing() as db:
        db.execute(update(tables.ratings).values(gap_row=b"not a row of features"))
    assert asker(tutor).models.gap.weights == pytest.approx(weights)
    assert len(parsed) == 3 * len(rows)
    assert "gap_row" not in Rater(tutor).press(Verb.MYDATA).remarks[0].data.decode()


def test_the_python_interface_is_corrected_without_scikit_learn(tutor, tmp_path):
    import_rows(tutor, tmp_path, rating_rows("years", judges=0))
    script = (
        "import sys, tutorbot;"
        "print(*tutorbot.score_gaps('The bridge was opened in 1911.', [(25, 29)]), 'sklearn' in sys.modules)"
    )
    score, imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert (float(score) < 0.3, imported) == (True, "False")
