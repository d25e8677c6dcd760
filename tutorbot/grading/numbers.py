"""Every way to write a number, a measure or a date becomes one way."""

import re
from decimal import Decimal

from tutorbot.grading.tokens import MONTHS, Tokens, is_number
from tutorbot.numerals import CARDINALS

_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth "
    "sixtieth seventieth eightieth ninetieth"
)
_VALUES = (*range(20), *range(20, 100, 10))
_CARDINAL = dict(zip(CARDINALS.split(), _VALUES, strict=True))
_ORDINAL = dict(zip(_ORDINALS.split(), _VALUES, strict=True))
_SMALL = _CARDINAL | _ORDINAL
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
_PARTS = {"half": 2, "halve": 2, "quarter": 4} | {name: n for name, n in _ORDINAL.items() if n > 2}
_AMOUNT = re.compile(r"[0-9]{1,12}(\.[0-9]{1,12})?")  # short enough for exact arithmetic
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen"}
_MARKS = _CURRENCIES | {"ad": "ce", "ce": "ce", "bc": "bce", "bce": "bce"}
_MONTH_NAMES = {name: month for month in MONTHS for name in (month, month[:3])} | {"sept": "september"}


def names_of(number: str) -> list[str]:
    """The single words for a number: nineteen and nineteenth for 19."""
    return [name for name, value in (_SMALL | _SCALES).items() if str(value) == number]


def with_digits(tokens: Tokens) -> Tokens:
    """Two and a half million as 2500000, and two thirds as 2/3."""
    result: list[str] = []
    position = 0
    while position < len(tokens):
        number, end = _read_number(tokens, position)
        token, following = tokens[position], tokens[end : end + 1]
        if token == "second" and result and (result[-1] in ("per", "/") or is_number(result[-1])):
            result.append("seconds")
        elif end == position:
            result += _unit_fraction(tokens[position : position + 3]) or [token]
            end += 2 if token == "a" and result[-1] != token else 1
        elif following and (part := _PARTS.get(following[0].removesuffix("s"))):
            result += [number, "/", str(part)]
            end += 1
        else:
            result.append(number)
        position = end
    return tuple(result)


def _unit_fraction(tokens: Tokens) -> list[str]:
    """Half, or a third of something; never half-life or a third party."""
    match tokens:
        case ("half",) | ("half", "of", *_):
            return ["1", "/", "2"]
        case ("a", part) | ("a", part, "of") if part in _PARTS:
            return ["1", "/", str(_PARTS[part])]
    return []


def with_plain_ranges(tokens: Tokens) -> Tokens:
    """Between 1914 and 1918, or 1914-18, as 1914 to 1918."""
    match tokens:
        case ("between", low, "and", high, *rest) if is_number(low) and is_number(high):
            tokens = (low, "to", high, *rest)
    result = list(tokens)
    for i, (start, link, end) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        if link == "to" and is_year(start) and len(end) == 2 and end.isdecimal():
            result[i + 2] = start[:2] + end
    return tuple(result)


def _read_number(tokens: Tokens, start: int) -> tuple[str, int]:
    """The number that starts here, and where it ends."""
    total, group, end = Decimal(0), Decimal(0), start
    room = 100  # what may still be added: 10 after "twenty", nothing after "twelve"
    if is_number(tokens[start]):
        if not (_AMOUNT.fullmatch(tokens[start]) and _SCALES.keys() & tokens[start + 1 : start + 2]):
            return tokens[start], start + 1
        group, end, room = Decimal(tokens[start]), start + 1, 0
    while end < len(tokens):
        word, rest = tokens[end], tokens[end + 1 : end + 3]
        value = _SMALL.get(word)
        if value is not None and value < room:
            group += value
            room = 10 if value >= 20 else 0
            if word in _ORDINAL:
                return _written(total + group), end + 1
        elif value and value >= 10 and end == start + 1 and 10 < _CARDINAL.get(tokens[start], 0) <= 20:
            group, room = group * 100 + value, 10 if value >= 20 else 0  # nineteen fourteen
        elif word in _SCALES and (group or end == start) and group < 10**4:
            group, room = (group or Decimal(1)) * _SCALES[word], 100
            if _SCALES[word] > 100:
                total, group = total + group, Decimal(0)
        elif end > start and word == "and" and rest == ("a", "half"):
            group, room, end = group + Decimal("0.5"), 0, end + 2
        elif end > start and word == "point" and rest and _CARDINAL.get(rest[0], 10) < 10:
            place, room = Decimal(1), 0
            while end + 1 < len(tokens) and (digit := _CARDINAL.get(tokens[end + 1], 10)) < 10:
                place /= 10
                group, end = group + digit * place, end + 1
        elif not (end > start and word == "and" and room == 100 and rest and rest[0] in _SMALL):
            break
        end += 1
    return _written(total + group), end


def _written(value: Decimal) -> str:
    return f"{value.normalize():f}"


def is_year(token: str) -> bool:
    return len(token) == 4 and token.isdecimal() and "1000" <= token < "2100"


def _is_day(token: str) -> bool:
    return len(token) <= 2 and token.isdecimal() and 1 <= int(token) <= 31


def with_plain_dates(tokens: Tokens) -> Tokens:
    """July 4th, 1776 and the 4th of Jul. 1776 as 4 july 1776."""
    result = list(tokens)
    for i in reversed(range(len(tokens))):
        if month := _MONTH_NAMES.get(tokens[i]):
            start, end, day = i, i + 1, []
            match tokens[max(i - 2, 0) : i], result[end : end + 1]:
                case ((*_, number), _) if _is_day(number):
                    start, day = i - 1, [number]
                case ((number, "of"), _) if _is_day(number):
                    start, day = i - 2, [number]
                case (_, [number]) if _is_day(number):
                    end, day = i + 2, [number]
            match result[end : end + 2]:
                case ["of" | ",", year] if is_year(year):
                    end += 1
            if day or any(map(is_year, result[end : end + 1])):
                result[start:end] = [*(number.removeprefix("0") for number in day), month]
    return tuple(result)


def with_marks_last(tokens: Tokens) -> Tokens:
    """$5 as 5 dollars, and AD 79 as 79 ce."""
    result = list(tokens)
    for i, token in enumerate(tokens):
        if mark := _MARKS.get(token):
            if i and is_number(tokens[i - 1]):
                result[i] = mark
            elif any(map(is_number, tokens[i + 1 : i + 2])):
                result[i : i + 2] = [tokens[i + 1], mark]
    return tuple(result)


def narrows_date(expected: Tokens, typed: Tokens) -> bool:
    """Whether a year, or a month of one, was given with more of its date."""
    is_date = (
        len(typed) in (2, 3) and is_year(typed[-1]) and typed[-2] in MONTHS and all(map(_is_day, typed[:-2]))
    )
    return is_date and typed[-len(expected) :] == expected
