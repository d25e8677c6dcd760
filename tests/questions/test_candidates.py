import pytest

from tests.support.asking import parse, span_of
from tutorbot.questions.candidates import candidates
from tutorbot.questions.fairness import is_fair
from tutorbot.questions.gap import Gap
from tutorbot.questions.roles import arguments


def answers(sentence, keep=lambda gap: True):
    return {sentence[slice(*gap.span)] for gap in candidates(parse(sentence)) if keep(gap)}


def gap_of(answer, sentence):
    return Gap.covering(parse(sentence), span_of(answer, sentence))


def test_predicates_and_the_phrases_of_their_arguments_are_candidates():
    found = answers("In 1928 Alexander Fleming discovered a powerful antibiotic at the University of London.")
    assert found >= {"1928", "Alexander Fleming", "discovered", "antibiotic", "University of London"}


def test_a_stranded_preposition_starts_no_phrase():
    assert "granite" in answers("The rock which the cliffs are a fine example of is granite.")


def test_roles_follow_meaning_rather_than_word_order():
    sentence = parse("The bridge was designed by Brunel in 1831.")
    roles = {argument.head.text: argument.role for argument in arguments(sentence)}
    assert roles == {"designed": "predicate", "bridge": "A1", "by": "A0", "in": "time"}


@pytest.mark.parametrize(
    ("sentence", "whole", "pieces"),
    [
        ("The nerve cell releases carbon dioxide as waste.", "carbon dioxide", {"dioxide", "The nerve cell"}),
        ("Marie Curie worked with X-rays during the war.", "X-rays", {"Curie", "Marie", "rays"}),
        ("Gases obey Boyle's law at low pressure.", "Boyle's law", {"Boyle"}),
        ("Lions live in East and Southern Africa.", "Lions", {"East"}),
        ("In Moscow a samovar is called самовар.", "samovar", {"самовар"}),
        ("The crown passed to King Edward in 1272.", "Edward", {"King Edward"}),
        (
            "The Committee on Public Safety (CPS) ruled.",
            "Committee on Public Safety (CPS)",
            {"Public Safety"},
        ),
        ("The slow drift of the axis is called polar wandering.", "polar wandering", {"polar"}),
        ("A central processing unit (CPU) runs programs.", "central processing unit (CPU)", {"unit"}),
    ],
)
def test_candidates_are_whole_terms(sentence, whole, pieces):
    found = answers(sentence)
    assert whole in found
    assert not pieces & found


@pytest.mark.parametrize("written", ["the light year", '"light year"', "the light year,"])
def test_a_span_is_trimmed_to_its_term(written):
    sentence = f"Astronomers use {written} as a unit."
    assert gap_of(written, sentence).text == "light year"


@pytest.mark.parametrize(
    ("answer", "sentence"),
    [
        ("barley", "Farmers grew many crops, including wheat, barley and flax."),
        ("copper", "Heat flows quickly through metals such as copper."),
        ("Sweden", "Elk live in Norway, Sweden, Finland and Russia."),
        ("Okafor", "Sleep improves recall in young adults (Okafor & Lind, 2004)."),
        ("Okafor", "Okafor et al. showed that sleep improves recall."),
        ("magnetism", "A magnetic field arises from magnetism in the core."),
        ("cell wall", "The cell wall is a stiff wall that surrounds a plant cell."),
        ("simple example", "A pendulum gives a simple example for students."),
        ("Reuters", "The dam held through the night, according to Reuters."),
        ("Okafor", "The glacier is thinning quickly, Okafor said."),
    ],
)
def test_is_unfair(answer, sentence):
    assert not is_fair(gap_of(answer, sentence))


@pytest.mark.parametrize(
    ("answer", "sentence"),
    [
        ("judiciary", "The state has three branches: the legislature, the executive and the judiciary."),
        ("tin", "Bronze is an alloy of copper and tin."),
        ("Granite", "Granite cools slowly, so granite has large crystals."),
        ("cornea", "The cornea, a clear layer, bends light and shields the eye."),
    ],
)
def test_is_fair(answer, sentence):
    assert is_fair(gap_of(answer, sentence))


@pytest.mark.parametrize(
    ("answer", "kind"), [("1609", "date"), ("Galileo", "name"), ("four", "number"), ("telescope", "term")]
)
def test_kinds(answer, kind):
    assert gap_of(answer, "After 1609, Galileo found four moons with a telescope.").kind == kind
