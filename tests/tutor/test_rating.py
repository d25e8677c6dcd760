import pytest

from tests.support.chronicles import chronicle
from tests.support.raters import Rater, stored
from tutorbot.dialogue.events import Mode, Request, Verb
from tutorbot.dialogue.records import Reason
from tutorbot.dialogue.replies import Card
from tutorbot.questions.giveaways import shows_answer
from tutorbot.questions.question import BLANK
from tutorbot.store import cards
from tutorbot.tutor import rating
from tutorbot.tutor.turns import TERMINAL, Access, Learner
from tutorbot.tutor.tutor import Tutor


def skip_all(rater):
    """Each question offered, as its sentence and answer."""
    offered = []
    while isinstance(rater.screen, Card):
        offered.append((rater.screen.prompt.replace(BLANK, rater.screen.answer), rater.screen.answer))
        rater.give(Verb.NEXT)
    return offered


def test_there_is_nothing_to_rate_in_other_peoples_texts(tutor):
    Rater(tutor).read([chronicle(0)])
    assert Rater(tutor, Learner("new", Access.MEMBER)).start_rating().turn.error == rating.NO_TEXTS


@pytest.mark.parametrize("strategy", ["informative", "uncertainty", "committee", "random"])
def test_each_strategy_deals_batches_of_the_set_size_with_their_rivals(strategy, monkeypatch):
    monkeypatch.setenv("TUTORBOT_TRAINING__STRATEGY", strategy)
    monkeypatch.setenv("TUTORBOT_TRAINING__BATCH_SIZE", "20")
    with Tutor() as tutor:
        Rater(tutor).read([chronicle(0)]).rate(str.isdigit, 2)
        batch = tutor.prepare(TERMINAL, Request(mode=Mode.RATE)).candidates
        rated = {rating.question_id for rating in stored(tutor)}
    assert len({candidate.question.id for candidate in batch} - rated) == 20
    sentences = [candidate.question.sentence for candidate in batch]
    assert sentences == sorted(sentences, key=sentences.index)
    for one in batch:
        others = {c.question.answer for c in batch if c.question.sentence == one.question.sentence}
        assert others - set(one.rivals) == {one.question.answer}
    assert any(candidate.rivals for candidate in batch)


def test_nothing_rated_or_skipped_comes_again_and_skips_return_another_day(tutor):
    rater = Rater(tutor).read([chronicle(0)]).start_rating()
    rater.give(Verb.GOOD).give(Verb.OKAY).give(Verb.BAD).press(Verb.UNDO).give(Verb.GOOD)
    assert [rating.label for rating in stored(tutor)].count("Good") == 2
    assert all(rating.document for rating in stored(tutor))
    skipped = skip_all(rater)
    assert len(set(skipped)) == len(skipped) > 20
    assert not {(r.sentence, r.sentence[r.start : r.end]) for r in stored(tutor)} & set(skipped)
    assert rater.turn.error == rating.ALL_DONE
    assert set(skip_all(rater.start_rating())) == set(skipped)


def test_rating_shows_no_answer_of_an_unfinished_lesson_and_no_broken_text(tutor):
    rater = Rater(tutor).ask_for(Request(chronicle(0), count=4))
    with tutor.database.reading() as db:
        questions = [card.question for card in cards.of_lesson(db, 1, asked_only=False)]
    rater.press(Verb.FLAG).press(Verb.WHY, Reason.BROKEN)
    to_come = [question for question in questions if question.id != stored(tutor)[0].question_id]
    sentences = {sentence for sentence, _ in skip_all(rater.start_rating())}
    assert sentences
    assert stored(tutor)[0].sentence not in sentences
    assert not any(shows_answer(sentence, question) for sentence in sentences for question in to_come)
    assert rater.turn.error == rating.WITHHELD
