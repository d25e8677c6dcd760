"""Grades like a fair teacher: forgives a slip, never a different answer. docs/grading.md has the rules."""

import re
from collections.abc import Callable, Iterable, Iterator

from rapidfuzz import fuzz, process

from tutorbot.errors import TutorError
from tutorbot.grading import difference, lexicon
from tutorbot.grading.matching import Match, is_part, match
from tutorbot.grading.numbers import narrows_date
from tutorbot.grading.people import without_title
from tutorbot.grading.phrase import Phrase, phrase_of
from tutorbot.grading.spelling import Speller
from tutorbot.grading.tokens import MONTHS, fold, tokenize, with_digraphs
from tutorbot.grading.verdict import Context, Outcome, Verdict
from tutorbot.grading.wordings import full_wordings, short_wordings, without_retyped

MAX_ANSWER = 1000

_SEQUENCE_CUES = re.compile(
    r"\b(respectively|in (that |this |the )?order|sequence|successive(ly)?|in turn)\b", re.I
)


def grade(expected: str, typed: str, context: Context | None = None) -> Verdict:
    if len(typed) > MAX_ANSWER:
        raise TutorError(f"That answer is too long: the limit is {MAX_ANSWER:,} characters.")
    context = context or Context()
    names = (expected, *context.aliases, *context.enough)
    if not typed.strip():
        return Verdict(Outcome.WRONG)
    if any(typed.casefold().split() == name.casefold().split() for name in names):
        return Verdict(Outcome.CORRECT)
    if len(fold(typed)) > 2 * MAX_ANSWER:  # one ligature can unfold into 18 characters
        return Verdict(Outcome.WRONG)
    return _Attempt(names, typed.strip(), context).verdict()


def warm_up() -> None:
    """Load the word lists now, in any thread, so that the first misspelling need not wait for them."""
    lexicon.dictionary()
    lexicon.frequencies()


class _Attempt:
    """One typed answer. `names` are the expected answer and then its aliases."""

    def __init__(self, names: tuple[str, ...], typed: str, context: Context) -> None:
        self.names, self.typed, self.context = names, typed, context
        self.speller = Speller(names, context.rivals)
        self.ordered = bool(_SEQUENCE_CUES.search(f"{context.before} {context.after}"))
        self.expected = self._phrase(names[0])
        self.readings = list(dict.fromkeys(self._read_typed()))

    def verdict(self) -> Verdict:
        found, name = self._best(self.names, full_wordings)
        if found is Match.SAME or self._narrows_date():
            return Verdict(Outcome.CORRECT)
        if not found:
            found, name = self._best(self.names, short_wordings)
        if not found and self._differs_in_spacing():
            found, name = Match.SLIP, self.names[0]
        if found and not self._names_rival():
            slip = difference.by_letter(name, self.typed) if found is Match.SLIP else ()
            return Verdict(Outcome.CORRECT, slip)
        if any(is_part(self.expected, reading, self.speller) for reading in self.readings):
            return Verdict(Outcome.CLOSE, difference.by_word(self.names[0], self.typed))
        return Verdict(Outcome.WRONG)

    def _read_typed(self) -> Iterator[Phrase]:
        before, after = tokenize(self.context.before), tokenize(self.context.after)
        for wording in full_wordings(self.typed):
            for spelling in dict.fromkeys([tokenize(wording), tokenize(with_digraphs(wording))]):
                for tokens in without_retyped(spelling, before, after):
                    yield phrase_of(tokens)
                    if tokens[:1] == ("a",):
                        yield phrase_of(tokens, leading_letter=True)
                    if (untitled := without_title(tokens, self.names[0])) != tokens:
                        yield phrase_of(untitled)

    def _phrase(self, wording: str) -> Phrase:
        """A capital A in mid-sentence is a letter."""
        is_letter = bool(self.context.before.strip() and re.match(r"A[ -][a-z]", wording))
        return phrase_of(tokenize(wording), leading_letter=is_letter)

    def _best(self, names: Iterable[str], wordings: Callable[[str], Iterable[str]]) -> tuple[Match, str]:
        """The best match to any wording, and the name that the wording came from."""
        phrases = {
            self._phrase(spelling): name
            for name in names
            for wording in wordings(name)
            for spelling in ([wording] if wording.isascii() else [wording, with_digraphs(wording)])
        }
        matches = (
            (match(phrase, reading, self.speller, ordered=self.ordered), name)
            for phrase, name in phrases.items()
            for reading in self.readings
            if phrase.words
        )
        return max(matches, key=lambda found: found[0], default=(Match.NONE, ""))

    def _names_rival(self) -> bool:
        nearest = process.extract(
            self.typed, self.context.rivals, scorer=fuzz.ratio, processor=str.lower, limit=3
        )
        return self._best([rival for rival, _, _ in nearest], full_wordings)[0] is Match.SAME

    def _narrows_date(self) -> bool:
        """A fuller date is right, unless the prompt gives the month, which the typed one could contradict."""
        is_fuller = any(narrows_date(self.expected.words, reading.words) for reading in self.readings)
        return is_fuller and not any(word in MONTHS for word in tokenize(self.context.before)[-3:])

    def _differs_in_spacing(self) -> bool:
        """Finds "atleast" and "twofold", whose first half a Phrase drops or rewrites. "Anion" is no ion."""
        expected, typed = tokenize(self.names[0]), "".join(tokenize(self.typed))
        return (
            typed.isalpha()
            and typed == "".join(expected)
            and (len(self.expected.words) == len(expected) or typed not in lexicon.dictionary())
        )
