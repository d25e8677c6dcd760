"""Text becomes tokens: lower-case words, numbers and signs, with all that is only typography gone."""

import re
import unicodedata
from functools import lru_cache

Tokens = tuple[str, ...]

COMMA = ","  # stands for anything that parts the items of a list

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau "
    "upsilon phi chi psi omega"
)
_PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h", "æ": "ae", "œ": "oe", "⁄": "/"}
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("'‘’ʼʻ`\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
    | {chr(code): "" for code in range(0x300, 0x370) if code != 0x338}  # accents, but not the stroke of ≠
    | {chr(code): f" {name} " for code, name in enumerate(_GREEK.split(), ord("α"))}
)
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_SIGN_NAMES = {
    "&": "and",
    "%": "percent",
    "°": "degrees",
    "+": "plus",
    "×": "x",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
    "→": "->",
    "←": "<-",
    "~": "about",
    ";": COMMA,
}

# Compatibility folding would turn 10² into 102, 1½ into 11/2, and an accent typed for ' into a space.
_BEFORE_FOLDING = (
    (re.compile(r"(?<=\d)(?=[⁰¹²³⁴-⁹]|⁻[⁰¹²³⁴-⁹])"), "^"),
    (re.compile(r"(?=[¼-¾⅐-⅞])"), " "),
    (re.compile("º(?= ?[CF])"), "°"),
    (re.compile("[´™®]"), ""),
)
_INITIALS_DOT = re.compile(r"(?<=\b[a-z])\.(?=[a-z]\b)")
_TOKEN = re.compile(
    r"""
      (?P<iso>\d{4}-(?:0[1-9]|1[0-2])-[0-3]\d\b)
    | (?P<number>(?:\d{1,3}(?:(?:,\d{3})+|(?:\ \d{3})+)(?!\d)|\d+)(?:\.\d+)*|(?<![\w.])\.\d+)
      (?:(?:st|nd|rd|th)\b)?
    | (?P<word>[^\W\d_]+)
    | (?P<to>(?<=[\d%])\ ?--?\ ?(?=[-$£€]?\d))
    | (?P<operator>[!<>]=|->|<-(?!\d)|&&|(?<=\d)[!/:](?=\d)|(?<=\d)\^
      | (?<=\b[a-z])--$|(?<=\b[a-z]\ )-(?=\ \w\b))
    | (?P<minus>(?<![\w-])-\ ?(?=[$£€]?\.?\d)|(?:(?<=\d)|(?<=\b\w)|(?<=\b\w\w))-(?![\w>-]))
    | (?P<sign>[^\w\s])
    """,
    re.VERBOSE,
)
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905


def fold(text: str) -> str:
    """The text without case, accents or fancy dashes."""
    if not text.isascii():
        for pattern, replacement in _BEFORE_FOLDING:
            text = pattern.sub(replacement, text)
    bare = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return " ".join(unicodedata.normalize("NFC", bare).split())


def with_digraphs(text: str) -> str:
    """Röntgen as roentgen."""
    return unicodedata.normalize("NFC", text).lower().translate(_DIGRAPHS)


@lru_cache(maxsize=64)
def tokenize(text: str) -> Tokens:
    tokens: list[str] = []
    for match in _TOKEN.finditer(_INITIALS_DOT.sub("", fold(text))):
        kind = match.lastgroup or ""
        found = match[kind]
        if kind == "iso":
            year, month, day = found.split("-")
            tokens += [day, MONTHS[int(month) - 1], year]
        elif kind == "number":
            tokens.append(_plain_number(found))
        elif kind in ("to", "minus"):
            tokens.append(kind)
        elif kind != "sign" or _has_meaning(found):
            tokens.append(_SIGN_NAMES.get(found, found))
    return tuple(tokens)


def is_number(token: str) -> bool:
    return token[0].isdecimal()


def _plain_number(written: str) -> str:
    """Zeros after other decimals stay, because version 3.10 is not version 3.1."""
    whole, point, decimals = written.replace(",", "").replace(" ", "").partition(".")
    return (whole or "0") + (point + decimals if decimals.strip("0") else "")


def _has_meaning(sign: str) -> bool:
    return sign in ",;/&%#*@′" or (sign != "^" and unicodedata.category(sign)[0] in "SM")
