from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support.chronicles import chronicle, rating_rows
from tests.support.raters import KINDS, Rater, asker, import_rows, kill_retraining, state
from tutorbot.dialogue.events import Mode, Request, Verb
from tutorbot.dialogue.records import Reason
from tutorbot.dialogue.replies import Ask
from tutorbot.errors import TutorError
from tutorbot.store import learners
from tutorbot.tutor import examples, retraining, shared_models
from tutorbot.tutor.examples import Subject
from tutorbot.tutor.retraining import history, retrain_if_due, retrain_shared, roll_back
from tutorbot.tutor.turns import Access, Learner
from tutorbot.tutor.tutor import Tutor

only_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def score(tutor, **options):
    """Of a name, for someone who has rated nothing."""
    return asker(tutor, **options).score(
        "The oldest map of the coast was drawn by Peter Langdale.", [(41, 55)]
    )[0]


@pytest.fixture
def rated(tutor, tmp_path):
    import_rows(tutor, tmp_path, rating_rows("names"))
    return tutor


@pytest.fixture
def promoted(rated):
    retrain_if_due(rated)
    assert state(rated).version == 1
    return rated


def test_without_a_database_nothing_is_created(home):
    with Tutor() as tutor:
        retrain_if_due(tutor)
        assert "no ratings yet" in list(retraining.retrain(tutor, print))[-1]
        assert history(tutor) == []
    assert list(home.iterdir()) == []


@only_sqlite
@pytest.mark.parametrize("rows", [rating_rows()[:99], rating_rows(disliked="nothing")])
def test_too_few_ratings_or_too_few_of_a_class_change_nothing(tutor, tmp_path, rows):
    import_rows(tutor, tmp_path, rows)
    assert "needs 100, with 20 of each class" in retrain_shared(tutor)[0]
    assert asker(tutor).models.gap is Subject.GAP.shipped


def test_a_promotion_reaches_a_running_tutor_but_not_a_lesson_under_way(rated):
    before, learner = score(rated), Rater(rated).ask_for(Request(chronicle(9)))
    question = learner.screen
    with Tutor() as elsewhere:
        report = "\n".join(retrain_shared(elsewhere))
    assert "Shared gap classifier: promoted" in report
    assert "Shared importance model: kept" in report
    assert score(rated) < before - 0.02
    assert learner.send(None).screen == question


def test_the_background_waits_for_enough_new_ratings(promoted, tmp_path, clock):
    more = rating_rows(seeds=[30, 31])
    for rows, runs in ((more[:5], 1), (more, 2), (more, 2)):
        clock.skip(hours=1)
        import_rows(promoted, tmp_path, rows)
        retrain_if_due(promoted)
        assert len(history(promoted)) == runs


@only_sqlite
def test_the_same_ratings_are_not_promoted_twice(promoted):
    before = score(promoted)
    assert "not measurably better" in retrain_shared(promoted)[0]
    assert (state(promoted).version, score(promoted)) == (1, before)


@only_sqlite
def test_the_background_can_be_switched_off(rated, monkeypatch):
    monkeypatch.setenv("TUTORBOT_TRAINING__AUTOMATIC", "false")
    with Tutor() as tutor:
        retrain_if_due(tutor)
    assert history(rated) == []


def test_rollback_walks_back_through_the_versions_and_holds(rated, tmp_path, clock):
    scores = [score(rated)]
    for seeds in ([], range(10, 16)):
        clock.skip(hours=1)
        if seeds:
            import_rows(
                rated, tmp_path, [r | {"judge": f"new {r['judge']}"} for r in rating_rows(seeds=seeds)]
            )
        retrain_if_due(rated)
        scores.append(score(rated))
    assert scores[0] > scores[1] > scores[2]
    for expected in (scores[1], scores[0]):
        roll_back(rated, None)
        retrain_if_due(rated)
        assert score(rated) == expected
    for version in (None, 3, 99, -1):
        with pytest.raises(TutorError, match=r"nothing to roll back|no version"):
            roll_back(rated, version)
    roll_back(rated, 2)
    assert score(rated) == scores[2]
    assert [row.version for row in history(rated)] == [1, 2, 1, 0, 2]


def test_two_runs_at_once_promote_once(rated):
    with Tutor() as second, ThreadPoolExecutor(2) as pool:
        list(pool.map(retrain_if_due, (rated, second)))
    assert [row.version for row in history(rated)] == [1]


def test_a_run_that_is_overtaken_says_so(rated):
    def interfere(message):
        roll_back(rated, 0)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(TutorError, match="Another process"):
        patch.setattr(examples, "WORTH_TELLING", 1)
        retrain_shared(rated, interfere)
    assert state(rated).version == 0


@only_sqlite
def test_an_upgrade_sets_the_old_model_aside_and_refits(promoted, monkeypatch):
    before = score(promoted)
    monkeypatch.setattr(examples, "fingerprint", lambda: "upgraded")
    assert asker(promoted).models.gap is Subject.GAP.shipped
    retrain_if_due(promoted)
    assert (state(promoted).version, score(promoted)) == (2, pytest.approx(before))
    with pytest.raises(TutorError, match="other features"):
        roll_back(promoted, None)


@only_sqlite
@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-30], lambda b: b[:200] + b"rot" + b[203:], lambda b: "text"]
)
def test_a_damaged_model_gives_way_to_the_shipped_one_and_is_refitted(promoted, damage):
    before, told = score(promoted), []
    with promoted.database.writing() as db:
        db.exec_driver_sql("UPDATE retrainings SET gap = ?", (damage(state(promoted).gap),))
    assert score(promoted, progress=told.append) > before
    assert told == [shared_models.DAMAGED]
    retrain_if_due(promoted)
    assert score(promoted) == pytest.approx(before)
    with pytest.raises(TutorError, match="Version 1 is damaged"):
        roll_back(promoted, 1)


def test_erased_ratings_leave_the_shared_model(promoted):
    with promoted.database.writing() as db:
        for judge in range(3):
            learners.erase(db, f"judge:judge {judge}")
    retrain_if_due(promoted)
    assert asker(promoted).models.gap is Subject.GAP.shipped


@only_sqlite
def test_a_class_that_finds_phrases_unimportant_retrains_the_importance_model(tutor):
    for seed in range(6):
        pupil = Rater(tutor, Learner(str(seed), Access.MEMBER)).ask_for(
            Request(chronicle(seed), Mode.PRACTICE, 24)
        )
        while isinstance(pupil.screen, Ask):
            if KINDS["phrases"](pupil.press(Verb.SKIP).screen.answer):
                pupil.press(Verb.FLAG).press(Verb.WHY, Reason.UNIMPORTANT)
            else:
                pupil.press(Verb.GOOD).press(Verb.NEXT)
    assert "Shared importance model: promoted" in "\n".join(retrain_shared(tutor))
    assert asker(tutor).models.gap is Subject.GAP.shipped
    assert asker(tutor).models.importance.weights.tolist() != Subject.IMPORTANCE.shipped.weights.tolist()


@only_sqlite
def test_kill_9_leaves_the_old_model_or_the_new(rated):
    kill_retraining(rated, 2, Random(0))


@only_sqlite
def test_erased_ratings_leave_a_restored_model_too(promoted):
    roll_back(promoted, 0), roll_back(promoted, 1)
    with promoted.database.writing() as db:
        learners.erase(db, "judge:judge 0")
    retrain_if_due(promoted)
    assert state(promoted).version != 1
