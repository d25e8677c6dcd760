"""Where a text shows an answer: as it is, inflected, or under another of its names."""

import re
from collections.abc import Iterable
from functools import lru_cache

from tutorbot.questions.question import Question
from tutorbot.questions.words import STOP_WORDS, WORD, stem, term_key
from tutorbot.sources.document import Span

_VERB_ENDING = re.compile(r"(?<=\w{3})(?:ing|ied|ed)$")
_DOUBLED = re.compile(r"(?<=\w{2}(\w))\1$")


def shows_answer(text: str, question: Question) -> bool:
    line = _line(text)
    return any(name in line for name in _name_lines(question.answer, question.context.aliases))


def unless_telling(heading: str, to_come: Iterable[Question]) -> str:
    return "" if any(shows_answer(heading, question) for question in to_come) else heading


def occurrences(text: str, names: Iterable[str]) -> list[Span]:
    """Every place in `text` that shows one of the names; no two overlap."""
    words = list(WORD.finditer(text))
    roots = [_root(word[0]) for word in words]
    found = []
    for name in names:
        wanted = _name_line(name).split()
        for i in range(len(roots) - len(wanted) + 1) if wanted else ():
            if roots[i] == wanted[0] and roots[i : i + len(wanted)] == wanted:
                found.append((words[i].start(), words[i + len(wanted) - 1].end()))
    return _merged(found)


def _merged(spans: Iterable[Span]) -> list[Span]:
    apart: list[Span] = []
    for start, end in sorted(spans):
        if apart and start < apart[-1][1]:
            apart[-1] = apart[-1][0], max(end, apart[-1][1])
        else:
            apart.append((start, end))
    return apart


@lru_cache(maxsize=4096)
def _name_lines(answer: str, aliases: tuple[str, ...]) -> list[str]:
    return [line for line in map(_name_line, (answer, *aliases)) if line.strip()]


def _name_line(name: str) -> str:
    bare = re.sub(r"\([^()]*\)", "", name)
    line = _line(re.sub(r"(?i)^(?:an?|the) (?=\w)", "", bare if term_key(bare) else name))
    return "" if len(name) <= 2 and line.strip() in STOP_WORDS else line  # adenine's "A", helium's "He"


@lru_cache(maxsize=4096)
def _line(text: str) -> str:
    return f" {' '.join(map(_root, WORD.findall(text)))} "


@lru_cache(maxsize=1 << 15)
def _root(word: str) -> str:
    """A stem that a verb's forms share too."""
    if len(word) > 1 and word.removesuffix("s").isupper() and word.lower() in STOP_WORDS:
        return word  # "WHO" is not "who"
    word = word.casefold()
    return word if word in STOP_WORDS else _DOUBLED.sub("", stem(_VERB_ENDING.sub("", stem(word))))
