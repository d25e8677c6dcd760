from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.asking import VOLCANOES, ask, document_of, nlp, span_of
from tutorbot.errors import TutorError
from tutorbot.grading.grader import grade
from tutorbot.questions.giveaways import shows_answer
from tutorbot.questions.making import rival_gaps, score_gaps
from tutorbot.questions.matrices import gap_matrix, importance_matrix
from tutorbot.questions.model import shipped
from tutorbot.questions.question import Kind
from tutorbot.questions.words import term_key
from tutorbot.sources.document import Block, BlockKind

DOCUMENT = document_of(Block("Eruptions", BlockKind.HEADING, level=1), *VOLCANOES)


def about(sentence, **marks):
    """The question made of one more sentence at the end of the document."""
    [question] = [q for q in ask(document_of(*VOLCANOES, Block(sentence, **marks))) if q.sentence == sentence]
    return question


def test_asks_for_the_terms_that_the_text_defines():
    assert {q.answer for q in ask(DOCUMENT, 6)} >= {"magma", "caldera", "tephra", "lahar", "fumarole"}


def test_questions_come_best_first_from_their_own_blocks_and_never_repeat():
    questions = ask(document_of(Block("Eruptions", BlockKind.HEADING), *VOLCANOES, *VOLCANOES))
    assert [q.score for q in questions] == sorted((q.score for q in questions), reverse=True)
    assert (
        len({q.sentence for q in questions}) == len({term_key(q.answer) for q in questions}) == len(questions)
    )
    for question in ask(DOCUMENT):
        assert question.sentence in DOCUMENT.blocks[question.block].text
        assert question.section == "Eruptions"
        assert 0 < question.difficulty <= 1


def test_the_same_document_gives_the_same_questions():
    assert ask(DOCUMENT) == ask(document_of(*DOCUMENT.blocks))


@pytest.mark.parametrize("count", [0, 1, 3])
def test_gives_no_more_than_asked(count):
    assert len(ask(DOCUMENT, count)) == count


def test_gives_nothing_rather_than_bad_questions():
    assert ask(document_of("It is what they said it was. What is a volcano? See Figure 2 for more.")) == []
    assert ask(document_of()) == []


def test_a_higher_threshold_keeps_only_higher_gap_scores():
    cut = float(np.median([q.gap_score for q in ask(DOCUMENT)]))
    assert min(q.gap_score for q in ask(DOCUMENT, threshold=cut)) >= cut


def test_avoided_questions_and_hidden_or_taken_sentences_are_left_out():
    first, second, third, *_ = ask(DOCUMENT)
    later = ask(DOCUMENT, avoid=[first.id], hidden=[second.sentence], taken=[third.sentence])
    assert first.id not in {q.id for q in later}
    assert later
    assert not {second.sentence, third.sentence} & {q.sentence for q in later}


def test_lesson_after_lesson_moves_on_through_a_long_text():
    names = [
        a + b + "ite" for a in ("zora", "quili", "brave", "nutho", "felma", "dasku") for b in "bdfgklmnprst"
    ]
    book = document_of(*(f"A heavy stone that miners find in cold caves is called {name}." for name in names))
    taken = set()
    for _ in range(6):
        taken |= {q.sentence for q in ask(book, 10, taken=taken)}
    assert len(taken) == 60


def test_every_occurrence_of_the_answer_is_blanked():
    question = about("A geyser is a hot spring that spouts, and most geysers lie near young rock.")
    assert question.prompt == "A _____ is a hot spring that spouts, and most _____ lie near young rock."


def test_a_term_and_its_abbreviation_are_one_blank_and_either_is_an_answer():
    question = about("The volcanic explosivity index (VEI) is a scale that ranks the size of a blast.")
    assert question.prompt == "The _____ is a scale that ranks the size of a blast."
    assert question.context.aliases == ("volcanic explosivity index", "VEI")


def test_bold_decides_between_rival_gaps():
    sentence = "Where a thick flow of rhyolite is chilled quickly, the edge turns into obsidian."
    for term in ("rhyolite", "obsidian"):
        assert term in about(sentence, bold=(span_of(term, sentence),)).answer


def test_a_bullet_point_needs_no_full_stop_but_must_say_something():
    points = [
        "a light, frothy rock that floats on water is called pumice",
        "Main kinds of lava in the Pacific",
    ]
    questions = ask(document_of(*(Block(point, BlockKind.ITEM) for point in points)))
    assert [question.answer for question in questions] == ["pumice"]


def test_the_title_is_not_asked():
    assert "volcano" in {q.answer for q in ask(DOCUMENT)}
    assert "volcano" not in {q.answer for q in ask(document_of(*VOLCANOES, title="Volcanoes"))}


def test_threads_that_share_the_pipeline_get_the_same_questions():
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, [DOCUMENT] * 8)) == [ask(DOCUMENT)] * 8


def test_years_do_not_crowd_out_ideas():
    towns = ["Catania", "Naples", "Goma", "Armero", "Plymouth", "Rabaul", "Hilo", "Legazpi"]
    years = [
        f"Lava reached the walls of the old town of {town} in {1700 + 13 * i}."
        for i, town in enumerate(towns)
    ]
    kinds = [q.kind for q in ask(document_of(*VOLCANOES, *years), 8)]
    assert kinds.count(Kind.DATE) <= 2
    assert kinds.count(Kind.TERM) >= 5


def test_a_correction_steers_the_choice():
    gap = shipped().gap
    shunned = gap.corrected(np.array([-9.0 * (name == "kind:term") for name in gap.features]))
    kinds = {q.kind for q in ask(DOCUMENT, models=replace(shipped(), gap=shunned))}
    assert kinds
    assert Kind.TERM not in kinds


def definition(term, meaning):
    return Block(f"{term}: {meaning}", BlockKind.DEFINITION, bold=((0, len(term)),))


def test_another_name_in_the_sentence_is_a_clue_and_no_answer():
    sentence = "The trachea, also called the windpipe, carries air from the larynx to the lungs."
    pool = rival_gaps(document_of(sentence), 1, nlp(), shipped()).questions
    [question] = [q for q in pool if q.answer == "trachea"]
    assert question.prompt.startswith("The _____, also called the windpipe,")
    assert not grade(question.answer, "windpipe", question.context).correct


def test_a_glossary_asks_for_its_terms_whatever_the_threshold():
    glossary = document_of(
        definition("Isotope", "one of several isotopes, atoms that differ only in neutrons"),
        definition("Half-life", "The time for half of a sample to decay. It never changes."),
        definition("Decay", "decay of a thing"),
    )
    questions = ask(glossary, threshold=1)
    assert {q.prompt for q in questions} == {
        "_____: one of several _____, atoms that differ only in neutrons",
        "_____: The time for half of a sample to decay. It never changes.",
    }
    assert {q.kind for q in questions} == {Kind.DEFINITION}


WORDS = " ".join(VOLCANOES).split() + list("()\"'—-%é中½") + ["(VEI)", "'s", "1,000", "A.", "called"]


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14).map(" ".join), max_size=6))
def test_any_jumble_gives_only_sound_questions(lines):
    for question in ask(document_of(*(f"The {line} is called {line.split()[0]}." for line in lines))):
        assert question.answer == question.answer.strip() != ""
        assert not shows_answer(question.prompt, question)


SENTENCE = "In 1869 Dmitri Mendeleev arranged the elements in a table, and it was soon accepted."


def scores(*answers):
    return score_gaps(SENTENCE, [span_of(answer, SENTENCE) for answer in answers], nlp(), shipped().gap)


def test_a_name_scores_above_a_pronoun_or_a_long_phrase():
    name, pronoun, phrase = scores("Dmitri Mendeleev", " it", "arranged the elements in a table, and it")
    assert 1 > name > 0.7 > 0.3 > max(pronoun, phrase) > 0


def test_an_article_makes_no_difference_to_a_score():
    with_article, without = scores("the elements", "elements")
    assert with_article == without


def test_a_question_scores_as_it_did_when_made():
    for q in ask(DOCUMENT):
        assert score_gaps(q.sentence, [(q.start, q.end)], nlp(), shipped().gap) == pytest.approx(
            [q.gap_score]
        )


@pytest.mark.parametrize("span", [(5, 5), (9, 3), (-1, 4), (0, 999), (2, 3), (1.0, 4), (1, 2, 3), 7])
def test_a_bad_span_is_refused(span):
    with pytest.raises(TutorError, match="gap"):
        score_gaps(SENTENCE, [span], nlp(), shipped().gap)


@given(st.text(min_size=1, max_size=40), st.data())
def test_any_span_of_any_text_gets_a_probability(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    if text[start:end].strip():
        assert 0 <= score_gaps(text, [(start, end)], nlp(), shipped().gap)[0] <= 1


def test_the_pool_holds_rival_gaps_whose_rows_can_be_rebuilt_from_text_and_offsets():
    models = shipped()
    pool = rival_gaps(DOCUMENT, 3, nlp(), models)
    placed = [(q.sentence, (q.start, q.end)) for q in pool.questions]
    assert len(placed) > len({sentence for sentence, _ in placed}) == 3
    assert np.array_equal(pool.gap_matrix, gap_matrix(placed, nlp(), models.gap))
    assert np.array_equal(
        pool.importance_matrix, importance_matrix(DOCUMENT, placed, nlp(), models.importance)
    )


def test_a_sentence_that_the_document_lacks_still_gets_a_row():
    matrix = importance_matrix(
        DOCUMENT, [(SENTENCE, span_of("table", SENTENCE))], nlp(), shipped().importance
    )
    assert matrix.shape == (1, len(shipped().importance.features))
    assert np.isfinite(matrix).all()
