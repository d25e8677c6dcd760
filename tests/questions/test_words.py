import pytest
from wordfreq import zipf_frequency

from tutorbot.questions.rarity import zipf
from tutorbot.questions.sumbasic import sumbasic
from tutorbot.questions.words import stem, term_key, word_set


@pytest.mark.parametrize(
    "pair",
    sorted(
        word_set(
            """cell/Cells artery/arteries pathway/pathways fly/flies class/classes virus/viruses gas/gases
            nucleus/nuclei bacterium/bacteria analysis/analyses vertebra/vertebrae woman/women base/bases"""
        )
    ),
)
def test_singular_and_plural_share_a_stem(pair):
    singular, plural = pair.split("/")
    assert stem(singular) == stem(plural)


def test_a_term_key_ignores_articles_case_and_asides():
    assert term_key("The Basal Metabolic Rates (BMR)") == term_key("basal metabolic rate")
    assert term_key("hypotonic solution") != term_key("hypertonic solution")


@pytest.mark.parametrize("word", ["the", "Oxygen", "stomata", "king's"])
def test_rarity_is_that_of_wordfreq(word):
    assert zipf("qzxwvk") < zipf(word) == pytest.approx(zipf_frequency(word, "en"), abs=0.011)


def test_sumbasic_starts_with_the_commonest_words_and_then_moves_on():
    sentences = [["tide", "moon"], ["tide", "moon", "sea"], ["tide", "gull"], ["salt", "sea"], []]
    assert sumbasic(sentences, limit=2) == [0, 3]
    assert sorted(sumbasic(sentences, limit=10)) == [0, 1, 2, 3]
