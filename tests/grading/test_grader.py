import subprocess
import sys

import pytest

from tutorbot.errors import TutorError
from tutorbot.grading.grader import MAX_ANSWER, grade
from tutorbot.grading.verdict import Change, Context, Outcome, Piece


def pairs(table):
    """Each line is an expected answer, then what might be typed for it."""
    rows = [line.strip().split(" | ") for line in table.strip().splitlines()]
    return pytest.mark.parametrize(
        ("expected", "typed"), [(row[0], typed) for row in rows for typed in row[1:]]
    )


@pairs("""
    Hooke's law | hooke’s law | HOOKES  LAW! | "Hooke´s law" | Hooke law
    Wałęsa | walesa
    Tromsø | tromso | tromsoe
    Gauß | gauss
    Schrödinger | schrodinger | Schroedinger
    Goedel | Gödel
    α-helix | alpha helix | α helices
    the nucleus | nucleus | a nucleus | in the nuclei
    in the liver | liver | at the liver
    Peter the Great | peter the great.
    vertebra | vertebrae | vertebras
    bacterium | bacteria
    hypothesis | hypotheses
    cortex | cortices
    leaf | leaves
    colony | colonies
    tooth | teeth
    gas | gases
    T cell | t-cells
    haemoglobin | hemoglobin
    oestrogen | estrogens
    sulphur | sulfur
    epicentre | epicenters
    labour movement | labor movements
    industrialisation | industrialization
    aluminium | aluminum
    grey matter | gray matter
    self-esteem | self esteem | selfesteem
    rainforest | rain forest | rain-forests
    U.S.S.R. | USSR | the ussr
    half-life | half life | halflife
    TCP/IP | tcp ip
    St. Petersburg | Saint Petersburg
    supply and demand | demand and supply | supply & demand | demand, supply | demand/supply
    carbon, hydrogen and oxygen | oxygen, carbon, and hydrogen
    dorsal and ventral roots | ventral and dorsal roots
    iron and iron oxide | iron oxide and iron
    egg, larva, pupa | egg larva pupa | egg, larva and pupa
    A and B | b and a
    John Maynard Keynes | John Keynes | John M. Keynes | J. M. Keynes
    Martin Luther King Jr. | Martin Luther King | Martin Luther King, Junior
    Sir Isaac Newton | Isaac Newton
    Lincoln | President Lincoln
    ribonucleic acid (RNA) | RNA | ribonucleic acid | RNA (ribonucleic acid)
    GDP | gross domestic product (GDP)
    platelets (thrombocytes) | platelets
    C# | c#
    :: | ::
    != | ≠
""")
def test_the_same_answer_in_another_form_is_right(expected, typed):
    verdict = grade(expected, typed)
    assert (verdict.outcome, verdict.difference) == (Outcome.CORRECT, ())


@pairs("""
    forty-six | 46 | forty six
    206 | two hundred and six | two hundred six
    100 | a hundred | one hundred
    12,756 | 12756 | 12 756 | 12,756.0
    2.5 million | 2,500,000 | two and a half million | two point five million
    0.5 | .5
    two-thirds | 2/3 | ⅔
    one half | half | a half | ½
    a third | one third | 1/3
    30 seconds | thirty seconds | 30 sec
    −273 | -273 | minus 273 | negative 273 | –273
    21% | 21 percent | twenty-one per cent
    $20 | 20 dollars | 20$
    37 °C | 37°C | 37 degrees Celsius | 37℃ | 37ºC
    42 kilometres | 42 km | 42km
    9.8 m/s | 9.8 meters per second
    the 21st century | twenty-first century | XXI century
    Louis XIV | Louis 14 | Louis the Fourteenth | louis 14th
    World War II | world war 2 | World War Two
    1066 | in 1066 | October 1066 | 14 October 1066
    1984 | nineteen eighty-four
    the 1920s | 1920's
    1939–1945 | 1939-45 | from 1939 to 1945 | 1939 - 1945 | between 1939 and 1945
    20 July 1969 | July 20, 1969 | 20th of July, 1969 | Jul 20 1969 | 1969-07-20
    4 July 1776 | 04 July 1776 | the Fourth of July, 1776
    AD 79 | 79 CE | 79 A.D.
    44 BC | 44 BCE | 44 B.C.
    H₂SO₄ | h2so4
    Ca²⁺ | Ca2+ | Ca^2+
    10⁻⁹ | 10^-9
    3 × 10⁸ | 3x10^8 | 3*10^8
    E = mc² | e=mc2 | E = mc^2
    carbon-14 | carbon 14
    pH 7 | ph seven
""")
def test_the_same_number_in_another_form_is_right(expected, typed):
    assert grade(expected, typed).correct


@pairs("""
    photosynthesis | photosynthsis | fotosynthesis | photosinthesys | photo synthesys
    chlorophyll | clorophyl | chlorophyl
    necessary | neccesary
    Mediterranean Sea | mediteranean sea
    natural selection | natrual selction
    nineteenth century | ninteenth century
    40 | fourty
    Karl Marx | Carl Marx
    copper and tin | tin and coppper
    a lot | alot
    two-fold | twofold
    shopping mall | shoppingmal
""")
def test_a_slip_is_forgiven_and_pointed_out(expected, typed):
    verdict = grade(expected, typed)
    assert verdict.correct
    assert any(piece.change is not Change.SAME for piece in verdict.difference)


@pairs("""
    culture | vulture
    pistol | pistil
    muscle | mussel
    Russia | Prussia
    Austria | Australia | Austrailia
    proton | photon | photonn | protein
    neutron | neuron | neurron
    hyperkalemia | hypervolemia
    stress | stressors
    pectoralis major | pectoralisminor
    ileum | ilium | illium
    cytosine | cytokine | cysteine
    stalactite | stalagmite
    ammonium | ammonia
    sulfate | sulfite | sulphide | sulfitte
    alkene | alkyne | alkane
    lactose | lactase
    osteoblast | osteoclast | osteoklast
    afferent | efferent | eferent
    abduction | adduction | aduction
    hyperglycemia | hypoglycemia | hypoglicemia
    hypotonic | hyprtonic
    intercellular | intracellular | intracelular
    exocytosis | endocytosis
    epimysium | perimysium
    aerobic | anaerobic | anerobic
    symmetric | asymmetric | asymetric
    saturated fat | unsaturated fat | non-saturated fat | un saturated fat
    a cyclic | acyclic
    NADH | NADPH | FADH
    mRNA | tRNA | miRNA | RNA
    filled | filed
    four | for
    morning | mourning
""")
def test_a_look_alike_is_wrong(expected, typed):
    assert grade(expected, typed).outcome is Outcome.WRONG


@pairs("""
    1848 | 1884 | 1848 or 1849 | 1847 1848 | before 1848 | 1848 BC | the 1840s
    1920s | 1920
    3.10 | 3.1 | 310
    1,500 | 1.5 | 15,000
    1 2 | 12
    −5 | 5 | +5
    2³ | 23 | 2 3
    1½ | 11/2
    3:1 | 1:3 | 31
    5 mg | 5 g | 5 kg
    5 m/s | 5 ms
    44 BC | AD 44
    Louis XVIII | Louis XVII | Louis XVIIII
    sixty | sixteen | sixth
    two-thirds | three halves | 2
    March 1917 | May 1917
    Na+ | Na | Na-
    O- | O | O+
    x < y | x > y | x ≤ y
    x - y | xy | x + y
    = | ≠ | == | !=
    F# | F
    i++ | i--
    O(n) | O | n
    iron (III) oxide | iron (II) oxide
    hepatitis B | hepatitis C | hepatitis
    vitamin A deficiency | vitamin deficiency | vitamin D deficiency
    T cells | B cells | cells
    soluble | not soluble | soluble? no
    not guilty | guilty
    to the heart | from the heart
    Korea | North Korea
    evaporation | evaporation or condensation | evaporation, condensation | evaporation (condensation)
    supply and demand | supply or demand | supply and demand and price
    fight or flight | fight | fight and flight
    egg, larva, pupa | larva, egg, pupa
    high pressure and low volume | low pressure and high volume
    dog bites man | man bites dog
    George Bush | George Walker Bush
    Prince Philip | King Philip
    Holy Roman Empire | Holy Empire
    Gross Domestic Product | Gross Product
    Macbeth | Lady Macbeth
    a third party | 1/3 party
    Pope John Paul II | John II
    sea | ? | ... | the | sa
""")
def test_a_different_answer_is_not_right(expected, typed):
    assert not grade(expected, typed).correct


@pairs("""
    natural selection | selection | natrual
    copper and tin | tin
    20 July 1969 | 1969
    Marie Curie | Curie
    1939–1945 | 1939
""")
def test_part_of_the_answer_is_close(expected, typed):
    verdict = grade(expected, typed)
    assert verdict.outcome is Outcome.CLOSE
    assert any(piece.change is Change.MISSING for piece in verdict.difference)


@pairs("""
    Treaty of Paris | of | Treaty of Rome
    not guilty | guilty
    −5 | 5
    C++ | C
""")
def test_a_part_that_means_something_else_is_not_close(expected, typed):
    assert grade(expected, typed).outcome is Outcome.WRONG


def test_the_difference_ignores_case():
    assert grade("Enzyme", "ENZYMME").difference in {
        (Piece(head, Change.SAME), Piece("M", Change.EXTRA), Piece(tail, Change.SAME))
        for head, tail in (("Enzy", "me"), ("Enzym", "e"))
    }


def test_an_alias_is_graded_like_the_answer():
    context = Context(aliases=("Curie", "Maria Skłodowska"))
    assert grade("Marie Curie", "curie", context).correct
    slip = grade("Marie Curie", "Maria Sklodovska", context)
    assert slip.correct
    assert "".join(p.text for p in slip.difference if p.change is not Change.EXTRA) == "Maria Skłodowska"


@pytest.mark.parametrize(
    ("expected", "typed", "rival"),
    [
        ("zorbulin", "zorbalin", "zorbalin"),
        ("zorbulin", "zorbalinn", "the zorbalin receptor"),
        ("William Henry Harrison", "William Harrison", "William Harrison"),
    ],
)
def test_another_term_of_the_document_is_wrong(expected, typed, rival):
    assert grade(expected, typed).correct
    assert not grade(expected, typed, Context(rivals=("yeast", rival))).correct


def test_a_rival_that_shares_a_word_does_not_stop_its_slip():
    context = Context(rivals=("smooth muscles", "muscle"))
    assert grade("cardiac muscle", "cardiac muscel", context).correct


@pytest.mark.parametrize(
    ("expected", "before", "after", "right", "wrong"),
    [
        ("Krebs", "It enters the ", " cycle next.", "the Krebs cycle", "Krebs reaction"),
        ("acid", "DNA is a nucleic ", ".", "a nucleic acid", "amino acid"),
        ("65", "They died out ", " million years ago.", "65 million years", "65 billion"),
        ("cell", "Each red blood ", ", in turn, bends.", "red blood cells", "red blood"),
        ("A band", "The dark ", " holds myosin.", "a band", "band"),
        ("1815", "It ended on 18 June ", ".", "18 June 1815", "July 1815"),
        (
            "sodium and chlorine",
            "Na and Cl are ",
            ", respectively.",
            "sodium, chlorine",
            "chlorine and sodium",
        ),
    ],
)
def test_the_words_around_the_blank(expected, before, after, right, wrong):
    context = Context(before=before, after=after)
    assert grade(expected, right, context).correct
    assert not grade(expected, wrong, context).correct


def test_an_overlong_answer_is_refused():
    assert not grade("yeast", "y" * MAX_ANSWER).correct
    with pytest.raises(TutorError, match="1,000 characters"):
        grade("yeast", "y" * (MAX_ANSWER + 1))


def test_only_a_possible_slip_loads_the_word_lists_and_nothing_loads_spacy():
    code = """
import sys
from tutorbot.grading.grader import grade, warm_up
heavy = lambda: print(*sorted({"spacy", "wordfreq", "spellchecker"} & set(sys.modules)))
grade("yeast", "the yeasts"), grade("yeast", "flour"), heavy()
warm_up(), grade("yeast", "yeest"), heavy()
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines() == ["", "spellchecker wordfreq"]


@pytest.mark.parametrize(
    ("expected", "typed", "right"),
    [
        ("Yersinia pestis", "Y. pestis", True),
        ("Yersinia pestis", "E. pestis", False),
        ("Calvin cycle", "C. cycle", False),
        ("United States Constitution", "U.S. Constitution", True),
        ("United States Constitution", "UK Constitution", False),
    ],
)
def test_customary_abbreviations(expected, typed, right):
    assert grade(expected, typed).correct is right
