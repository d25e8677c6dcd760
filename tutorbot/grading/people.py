"""People's names, which have parts that may be left out."""

import re
from collections.abc import Iterator

from tutorbot.grading.lexicon import dictionary
from tutorbot.grading.tokens import Tokens, fold, tokenize
from tutorbot.numerals import from_roman

# Lady and Mrs are missing on purpose: Lady Macbeth is not Macbeth.
_TITLE_WORDS = (
    "admiral captain dame doctor dr emperor empress king lord mr pope president prince princess prof "
    "professor queen senator sir tsar"
)
_GIVEN_NAME_WORDS = (
    "abraham ada adam adolf agnes ahmed alan albert aldous alessandro alexander alexandre alexis alfred ali "
    "alice amelia ana andre andreas andrew ann anna anne anthony antoine anton antonio arnold arthur august "
    "barack barbara benjamin bernard bertrand betty booker brian bruce carl carlos caroline catherine "
    "charles charlotte chester christiaan christian christopher clara claude clive daniel david dmitri "
    "donald dorothy douglas dwight edgar edith edmund edward edwin eleanor elizabeth ellen emile emily emma "
    "enrico eric erich erik ernest ernst erwin eugene florence frances francesco francis francisco francois "
    "frank franklin franz frederic frederick friedrich fritz gabriel gaius geoffrey georg george georges "
    "gerald gerard giovanni giuseppe gottfried grace gregor gregory gustav gustave hans harold harriet "
    "harry heinrich helen henri henry herbert herman hermann hillary howard hugh hugo ian ida igor isaac "
    "isabella ivan jack jacob jacques james jan jane jean jennifer joan johann johannes john jonathan jorge "
    "jose josef joseph juan julia julian julius karl katherine kenneth kurt laura lawrence leo leon leonard "
    "leonardo lewis louis louisa louise lucius lucy ludwig luis lyndon marcus margaret maria marie mark "
    "martha martin mary matthew maurice max michael michel miguel mikhail mohammed mohandas muhammad nancy "
    "nathaniel neil nelson nicholas nicolas niels nikolai norman oliver oscar otto pablo patricia patrick "
    "paul pedro percy peter philip philippe pierre rachel ralph raymond rene richard robert roger ronald "
    "rosa rosalind rudolf ruth samuel sandra sarah sergei sigmund simon stephen steven susan theodor "
    "theodore thomas timothy ulysses victor vincent vladimir walter warren werner wilhelm william winston "
    "wolfgang woodrow zora"
)
_TITLES = frozenset(_TITLE_WORDS.split())
_GIVEN_NAMES = frozenset(_GIVEN_NAME_WORDS.split())
_PARTICLES = frozenset({"da", "de", "del", "della", "den", "der", "di", "du", "la", "le", "van", "von"})
_JUNIOR = re.compile(r",? Jn?r\.?$")
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[-.'’])*")


def is_full_name(text: str) -> bool:
    """Capitals alone prove nothing, as in "Gross Domestic Product": it takes a given name or an initial."""
    words = _capitalised_words(text)
    if len(words) < 2 or from_roman(fold(words[-1])):
        return False
    given = fold(words[0]).partition("-")[0]
    return (
        given in _GIVEN_NAMES or any(word.endswith(".") for word in words[:-1]) or given not in dictionary()
    )


def shorter_names(name: str) -> Iterator[str]:
    """The name without its title or "Jr.", and with its middle names dropped or as initials."""
    words = _capitalised_words(name)
    junior = name[len(_JUNIOR.sub("", name)) :]
    if len(words) > 1 and fold(words[0]).rstrip(".") in _TITLES and not from_roman(fold(words[1])):
        words = words[1:]
        yield " ".join(words) + junior
    if (len(words) > 2 or junior) and is_full_name(" ".join(words)):
        surname = next((i for i, word in enumerate(words) if i and word in _PARTICLES), len(words) - 1)
        given, initials = words[0], [middle[0] for middle in words[1:surname]]
        for first in (words[:surname], [given], [given, *initials], [given[0], *initials]):
            yield " ".join([*first, *words[surname:]])
            yield " ".join([*first, *words[surname:]]) + junior


def without_title(typed: Tokens, expected: str) -> Tokens:
    """Reads "President Lincoln" as "Lincoln", but "King Philip" not as "Prince Philip"."""
    is_titled = len(typed) > 1 and typed[0] in _TITLES
    return (
        typed[1:]
        if is_titled and _capitalised_words(expected) and _TITLES.isdisjoint(tokenize(expected)[:1])
        else typed
    )


def _capitalised_words(text: str) -> list[str]:
    """The words, if all of them could belong to a name."""
    words = _JUNIOR.sub("", text).split()
    fits = all(word in _PARTICLES or (word[0].isupper() and _NAME_WORD.fullmatch(word)) for word in words)
    return words if fits and len(words) <= 6 and not text.isupper() else []
