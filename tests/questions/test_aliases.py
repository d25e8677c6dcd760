import pytest

from tests.support.asking import document_of, span_of
from tutorbot.grading.grader import grade
from tutorbot.questions.aliases import aliases, context
from tutorbot.questions.survey import Survey


def names(answer, *paragraphs, is_person=False):
    return set(aliases(answer, is_person, Survey(document_of(*paragraphs))))


@pytest.mark.parametrize(
    ("answer", "text", "expected"),
    [
        ("gross domestic product", "Economists track gross domestic product (GDP) closely.", {"GDP"}),
        ("GDP", "Economists track gross domestic product (GDP) closely.", {"gross domestic product"}),
        ("red cells (RBCs)", "Blood carries red cells (RBCs) around.", set()),
        ("solar wind (SW)", "The solar wind (SW) is thin.", {"solar wind", "SW"}),
        ("trachea", "The trachea, also called the windpipe, leads to the lungs.", {"windpipe"}),
        ("windpipe", "The trachea, also called the windpipe, leads to the lungs.", {"trachea"}),
        ("patella", "The patella (also known as the kneecap) is flat.", {"kneecap"}),
        ("eye", "The white of the eye, also called the sclera, is tough.", set()),
        ("sclera", "The white of the eye, also called the sclera, is tough.", set()),
        ("Paris", "The treaty was signed in Paris (France) that winter.", set()),
        ("Virgil's Aeneid", "Rome's founding is told in Virgil's Aeneid.", {"Aeneid"}),
    ],
)
def test_other_names(answer, text, expected):
    assert names(answer, text) == expected


def test_a_surname_is_enough_only_while_one_person_has_it():
    alone = "Marie Curie isolated radium. Then Curie taught. Professor Curie was honoured."
    assert names("Marie Curie", alone, is_person=True) == {"Curie"}
    assert names("Marie Curie", alone, "Pierre Curie studied magnets.", is_person=True) == set()
    assert names("Alfred the Great", "Alfred the Great ruled Wessex.", is_person=True) == set()
    assert names("Cai Lun", "Cai Lun made paper from bark.", is_person=True) == set()


@pytest.mark.parametrize(("subject", "right"), [("A wave", True), ("Sound", False)])
def test_a_noun_that_the_prompt_shows_need_not_be_typed_again(subject, right):
    sentence = f"{subject} that swings along its own path is a longitudinal wave."
    found = context(sentence, span_of("longitudinal wave", sentence), (), Survey(document_of(sentence)))
    assert grade("longitudinal wave", "longitudinal", found).correct is right


def test_the_context_holds_look_alike_terms_and_the_words_around_the_blank():
    sentence = "Signals reach the spinal cord along afferent nerves from the skin."
    survey = Survey(document_of(sentence, "Efferent nerves drive muscles. An afferent nerve is different."))
    found = context(sentence, span_of("afferent nerves", sentence), (), survey)
    assert found.rivals == ("efferent nerves",)
    assert (found.before, found.after) == ("the spinal cord along", "from the skin.")


def test_a_noun_that_stands_only_in_a_second_blank_must_be_typed():
    sentence = "Sound is a longitudinal wave, and longitudinal waves cross liquids."
    found = context(sentence, span_of("longitudinal wave", sentence), (), Survey(document_of(sentence)))
    assert not grade("longitudinal wave", "longitudinal", found).correct
