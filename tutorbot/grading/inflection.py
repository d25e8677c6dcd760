"""When two spellings are one word: singular and plural, British and American, 8 and VIII."""

import re
from functools import lru_cache

from tutorbot.numerals import from_roman

_TO_AMERICAN = [
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w\w)our(?=s?$|ed|ing|ite|abl|al|ful|less|hood|is[mt]|er|ly)", "or"),
        (r"(?<=\w{3})([iy])s(?=e[drs]?$|ers$|ing|ation|abl)", r"\1z"),
        (r"(?<=\w\w)([tb])re(?=s?$)", r"\1er"),
        (r"(?<=\w\w)ogue(?=s?$)", "og"),
        (r"(?<=\w{3}[ae])ll(?=ed|ing|er|or|ous)", "l"),
        (r"(?<=def|off|lic|ret)ence", "ense"),
        (r"ae(?=m[aio]|m$|di|c[aeu]|sth|ol|on|oz|val|tiol|si)", "e"),
        (r"(?:^|(?<=f)|(?<=rrh)|(?<=pn)|(?<=am)|(?<=hom))oe(?=str|soph|dem|t[aiu]|a|b|o)", "e"),
        (r"sulph", "sulf"),
        (r"gramme(?=s?$)", "gram"),
        (r"^leuc(?=o)", "leuk"),
    )
]
_BRITISH_WORDS = (
    "ageing:aging aeroplane:airplane aluminium:aluminum artefact:artifact centred:centered cheque:check "
    "disc:disk draught:draft enrol:enroll fulfil:fulfill grey:gray jewellery:jewelry judgement:judgment "
    "kerb:curb manoeuvre:maneuver mollusc:mollusk mould:mold moult:molt neurone:neuron plough:plow "
    "practise:practice sceptic:skeptic sceptical:skeptical scepticism:skepticism skilful:skillful tyre:tire"
)
_IRREGULAR_PLURALS = (
    "children:child corpora:corpus feet:foot foci:focus foramina:foramen geese:goose genera:genus lice:louse "
    "loci:locus men:man mice:mouse ova:ovum oxen:ox people:person taxa:taxon teeth:tooth women:woman"
)
_AMERICAN = dict(pair.split(":") for pair in _BRITISH_WORDS.split())
_SINGULAR = dict(pair.split(":") for pair in _IRREGULAR_PLURALS.split())
_PLURAL_ENDINGS = [
    (re.compile(plural + "$"), singular)
    for plural, singular in (
        (r"(?<=\w[^s])s", ""),
        (r"(?:(?<=\w[sxzo])|(?<=[cs]h))es", ""),
        (r"(?<=\w\w)ies", "y"),
        (r"(?<=[lar])ves", "f"),
        (r"(?<=i)ves", "fe"),
        (r"(?<=\w[sx])es", "is"),
        (r"(?<=\w{3})ices", "ex"),
        (r"(?<=\w{3})ices", "ix"),
        (r"(?<=\w{3})i", "us"),
        (r"(?<=\w{3})a", "um"),
        (r"(?<=\w{5})a", "on"),
        (r"(?<=\w{3})ae", "a"),
        (r"(?<=\w{3})mata", "ma"),
        (r"(?<=\w{4})men", "man"),
        (r"(?<=\w{3})nges", "nx"),
        (r"(?<=\weau)x", ""),
    )
]
# These look like the plurals of other words: ammonium, indium, new, specie.
_NOT_PLURALS = frozenset(
    {"ammonia", "california", "india", "magnesia", "news", "physics", "species", "mars", "ethics", "statics"}
)


def same_word(one: str, other: str) -> bool:
    return one == other or _is_form_of(one, other) or _is_form_of(other, one)


def _is_form_of(form: str, word: str) -> bool:
    return _american(word) in _plain_forms(form)


@lru_cache(maxsize=4096)
def _plain_forms(word: str) -> frozenset[str]:
    forms = {word, _SINGULAR.get(word, word), from_roman(word) or word}
    if word not in _NOT_PLURALS and word.isalpha() and word[-1] in "saienx":
        forms |= {plural.sub(singular, word) for plural, singular in _PLURAL_ENDINGS}
    return frozenset(map(_american, forms))


@lru_cache(maxsize=4096)
def _american(word: str) -> str:
    for british, american in _TO_AMERICAN:
        word = british.sub(american, word)
    return _AMERICAN.get(word, word)
