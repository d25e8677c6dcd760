"""Which sentences may become questions, before and after they are parsed."""

import pytest

from tests.support.asking import parse
from tutorbot.questions.coherence import is_self_contained
from tutorbot.questions.screening import stands_alone

UNUSABLE = {
    "leaning": [
        "They were the first to smelt iron in the valley.",
        "Moreover, this made the harbour safe for large ships.",
        "Copper and tin were both mined, but the latter was scarce.",
        "The kiln reaches its highest temperature during this stage.",
        "In 1903 she received the Nobel Prize for work on radiation.",
        "The process releases carbon dioxide into the air.",
        "For example, a falling stone gains kinetic energy.",
        "The fourth copy was given to a cathedral in the south.",
        "Parliament met again in the following year at Oxford.",
        "A lamp that burns both is called a hybrid lamp.",
        "Else, the valve stays shut until the pressure falls.",
        "The first technique is called annealing.",
        "The man was treated with quinine for a week.",
    ],
    "apparatus": [
        "Table 4 lists the melting points of the common metals.",
        "Enzymes are the subject of the next chapter of the book.",
        "The circuit shown below has two resistors in series.",
        "A heron standing in a river in southern France.",
        "Text is available under the Creative Commons Attribution licence.",
        "On What the Tides Are and Why They Turn (Ueber Ebbe und Flut), 1813.",
        "Outline Index History Glossary Branches Algebra Geometry Topology Logic Analysis Portal.",
    ],
    "exercises and chatter": [
        "Why does ice float on liquid water?",
        "Explain how a transformer changes the voltage of a current.",
        "Now we will turn to the structure of the atom.",
        "I think that the kidney is the most elegant organ.",
        "Let's look at the way a compiler reads a program.",
    ],
    "debris": [
        "The energy is E = m c 2 for any body at rest.",
        "The radius {\\displaystyle r} fixes the area of the circle.",
        "Bronze is harder than copper.[12] and was cast in moulds.",
        "The city ( ) lies on the northern bank of the river.",
        "Plants store glu- cose as starch in their roots.",
    ],
}


def is_usable(sentence):
    return stands_alone(sentence) and is_self_contained(parse(sentence))


@pytest.mark.parametrize("sentence", [sentence for group in UNUSABLE.values() for sentence in group])
def test_is_refused(sentence):
    assert not is_usable(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "A comet grows a tail when it nears the Sun.",
        "In his last symphony, Beethoven set a poem by Schiller.",
        "Those who owned land could vote in the assembly.",
        "The term allotrope describes each form that an element can take.",
        "The two chambers of Congress must agree on every bill.",
        "Charles I was executed in London in 1649.",
        "Metals such as sodium react violently with water.",
        "At the base of the skull is the foramen magnum.",
        "Both pre- and post-war governments raised the tariff.",
        "Water boils at 100 °C (212 °F) at sea level.",
    ],
)
def test_is_kept(sentence):
    assert is_usable(sentence)
