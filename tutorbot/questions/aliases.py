"""What a document tells the grader: an answer's other names, and the other terms that look like it."""

import re
from collections.abc import Iterator

from rapidfuzz import fuzz, process

from tutorbot.grading.verdict import Context
from tutorbot.questions.abbreviations import abbreviates, long_form
from tutorbot.questions.giveaways import occurrences
from tutorbot.questions.rarity import zipf
from tutorbot.questions.survey import Survey, phrase
from tutorbot.questions.words import STOP_WORDS, TITLES, WORD, stem, stems, term_key, word_set
from tutorbot.sources.document import Span

_MENTIONS_READ = 12
_MOST_RIVALS = 8
_NEIGHBOURS = 4
_RARE = 3.3  # in Zipf units; "Boyle's Law" is not "Law"

_ARTICLE = r"(?:(?:[Tt]he|[Aa]n?) )?"
_NAME = r"[\w'’-]+(?: [\w'’-]+){0,3}?"
_ALSO = r"(?:, | \(|, which is )(?:also|sometimes|often|commonly) (?:called|known as|termed|referred to as) "
_ALSO_CALLED = re.compile(rf"s?{_ALSO}{_ARTICLE}[\"“]?({_NAME})(?: or {_ARTICLE}({_NAME}))?[\"”]?[,.;)]")
_CALLED_ALSO = re.compile(rf"{_ARTICLE}({_NAME}){_ALSO}{_ARTICLE}[\"“]?")
_SHORT_FORM = re.compile(r"s? \(([^\s()]{2,10})\)")
_OWNED_NAME = re.compile(r".+['’]s? ([A-Z][a-z]+)")  # "Homer's Iliad"
_FAMILY_FIRST = word_set(
    "bi cai chen deng guo hu huang kim li lin liu mao sun wang wu xi xu yang zhang zhao zhou"
)
_ATTACHED = re.compile(rf"\b(?:of|in|on|to|for|from|with|by|and|or) {_ARTICLE}$")


def aliases(answer: str, is_person: bool, survey: Survey) -> tuple[str, ...]:
    term, _, aside = answer.partition(" (")
    short = aside.removesuffix(")")
    found = [term, short] if abbreviates(short, term) else []
    written = re.compile(rf"(?<![\w-]){re.escape(term.removesuffix('s'))}s?(?![\w-])", re.IGNORECASE)
    for sentence in survey.mentions(phrase(term))[:_MENTIONS_READ]:
        for mention in written.finditer(sentence.text):
            found += _other_names(sentence.text, mention)
    if is_person:
        found += _surname(term, survey)
    if (owned := _OWNED_NAME.fullmatch(term)) and zipf(owned[1]) < _RARE:
        found.append(owned[1])
    return tuple(name for name in dict.fromkeys(found) if name.casefold() not in ("", answer.casefold()))


def context(sentence: str, span: Span, names: tuple[str, ...], survey: Survey) -> Context:
    start, end = span
    return Context(
        names,
        _rivals(sentence[start:end].partition(" (")[0], names, survey),
        " ".join(sentence[:start].split()[-_NEIGHBOURS:]),
        " ".join(sentence[end:].split()[:_NEIGHBOURS]),
        _without_head(sentence[start:end], sentence),
    )


def _without_head(term: str, sentence: str) -> tuple[str, ...]:
    """Typing "unified" will do for "unified cache" where the prompt is about a cache."""
    *modifiers, head = term.split()
    is_plain = head.islower() and head.isalpha() and STOP_WORDS.isdisjoint(term.lower().split())
    if modifiers and is_plain and stems(sentence).count(stem(head)) > len(occurrences(sentence, [term])):
        return (" ".join(modifiers),)
    return ()


def _other_names(text: str, mention: re.Match[str]) -> Iterator[str]:
    before, after = text[: mention.start()], text[mention.end() :]
    if (short := _SHORT_FORM.match(after)) and abbreviates(short[1], mention[0]):
        yield short[1]
    if before.endswith(" (") and after.startswith(")"):
        yield long_form(mention[0], before[:-2])
    # After another word, the mention may be only the tail of what has the other name.
    is_whole = re.search(rf"(?:^|[,;:] |\b(?:is|are) ){_ARTICLE}$|\b(?:the|an?) $", before)
    if is_whole and not _ATTACHED.search(before) and (also := _ALSO_CALLED.match(after)):
        yield from (name for name in also.groups() if name and _is_term(name))
    if after[:1] in ',)"”' and (first := _CALLED_ALSO.fullmatch(before)) and _is_term(first[1]):
        yield first[1]


def _is_term(name: str) -> bool:
    return not STOP_WORDS & set(name.lower().split())


def _surname(name: str, survey: Survey) -> list[str]:
    """A person's last name, unless the document gives it to someone else too."""
    *given, surname = name.split()
    if given[:1] and given[0].lower() in _FAMILY_FIRST:
        return []
    if not (given and surname.istitle() and surname[-2:].isalpha() and len(surname) > 2) or {
        "of",
        "the",
    } & set(given):
        return []
    bearer = re.compile(rf"([A-Z][\w-]+)(?: [A-Z]\.)* {re.escape(surname)}\b")
    before = {word for sentence in survey.mentions(phrase(surname)) for word in bearer.findall(sentence.text)}
    others = {word.lower() for word in before - set(given)} - STOP_WORDS - TITLES
    # A word that the text also has in lower case only began a sentence.
    return [surname] if all(word in survey.spellings for word in others) else []


def _rivals(term: str, names: tuple[str, ...], survey: Survey) -> tuple[str, ...]:
    """The answer with one word swapped for a look-alike, where the document has that term too."""
    own = {term_key(name) for name in (term, *names)}
    found: dict[str, str] = {}
    for word in WORD.finditer(term):
        if len(word[0]) < 3 or word[0].isdigit():
            continue
        alike = process.extract(
            word[0].lower(), survey.vocabulary, scorer=fuzz.ratio, score_cutoff=70, limit=12
        )
        for other, _, _ in alike:
            rival = term[: word.start()] + other + term[word.end() :]
            if stem(other) != stem(word[0]) and term_key(rival) not in own and survey.mentions(phrase(rival)):
                found.setdefault(term_key(rival), rival)
    return tuple(found.values())[:_MOST_RIVALS]
