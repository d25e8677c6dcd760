"""Abbreviations that a text defines in brackets, after Schwartz & Hearst (2003)."""

import re

from tutorbot.questions.words import STOP_WORDS

BRACKETED = re.compile(r" \(([^\s()]{1,10})\)")


def abbreviates(short: str, long: str) -> bool:
    """Whether `short` has a capital and takes its letters in order from `long`, the first one first."""
    letters = [c for c in re.sub(r"(?<=[A-Z])s$", "", short).casefold() if c.isalpha()]
    source = iter(long.casefold())
    return (
        not short.islower()
        and 0 < len(letters) < len(long) / 2
        and letters[0] == long[0].casefold()
        and all(letter in source for letter in letters)
    )


def long_form(short: str, before: str) -> str:
    """The fewest words at the end of `before` that spell out `short`; empty if none do."""
    words = before.split(" ")
    for count in range(1, min(len(words), len(short) + 2) + 1):
        long = " ".join(words[-count:])
        if re.search(r"[,;()]", long):
            break
        if abbreviates(short, long) and words[-count].lower() not in STOP_WORDS:
            return long
    return ""
