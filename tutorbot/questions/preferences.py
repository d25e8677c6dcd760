"""The features whose weights are set by judgement, because the public data can't teach them.

No training text has markup: a textbook's bold is the label. And the crowd behind SQuAD asked about any name
or figure in a paragraph, where a teacher asks about what the whole text keeps returning to.
Training adds these weights to the logits of the importance and shortlist models. The model card says how they
were checked.
"""

import math
import re

from tutorbot.questions.abbreviations import abbreviates
from tutorbot.questions.gap import Gap
from tutorbot.questions.phrasing import is_defined, is_glossed, is_named
from tutorbot.questions.question import Kind
from tutorbot.questions.rarity import zipf
from tutorbot.questions.screening import opens_on_connective
from tutorbot.questions.survey import Sentence, Survey, phrase
from tutorbot.questions.words import stem

WEIGHTS = {
    "markup:sentence has bold": 0.7,
    "markup:sentence link density": 0.3,
    "markup:bold": 1.2,
    "markup:is a link": 0.3,
    "markup:link density": 0.1,
    "markup:share of the links": 0.1,
    "markup:cuts a span": -1.0,
    "markup:linked somewhere": 0.2,
    "markup:is a heading": 0.6,
    "teaching:in the introduction": 0.5,
    "teaching:opens a section": 0.4,
    "teaching:late in the text": -0.7,
    "teaching:in a side section": -1.2,
    "teaching:on the subject": 1.0,
    "teaching:passing details": -0.3,
    "teaching:tells of a milestone": 0.4,
    "teaching:long sentence": -0.25,
    "teaching:continues a thought": -0.5,
    "teaching:hedges": -0.6,
    "teaching:personal": -0.4,
    "teaching:reports a remark": -1.0,
    "teaching:has variables": -0.8,
    "teaching:recurs": 0.65,
    "teaching:introduced and taken up": 0.6,
    "teaching:is the title": -8.0,
    "teaching:is the subject": -2.0,
    "teaching:passing name": -1.0,
    "teaching:name as a setting": -0.5,
    "teaching:passing phrase": -0.4,
    "teaching:figure": -0.6,
    "teaching:passing figure": -1.1,
    "teaching:hard to recall exactly": -1.2,
    "teaching:defined here": 0.6,
    "teaching:glossed": 0.5,
    "teaching:half of a pair": -0.7,
    "teaching:part of a phrase": -0.6,
    "teaching:half on show": -0.8,
    "teaching:blanked again": -0.4,
    "teaching:few clues": -0.4,
    "teaching:few telling clues": -0.2,
    "teaching:background": -0.8,
    "teaching:buried": -0.1,
    "teaching:not what is named": -0.5,
    "teaching:everyday word": -0.7,
    "teaching:statistics": -0.5,
    "teaching:recent news": -1.0,
    "teaching:comings and goings": -0.7,
    "teaching:opens on a label": -0.4,
    "teaching:is a date": -0.3,
    "teaching:measurement": -0.9,
    "teaching:subject with a plain word": -1.2,
    "teaching:named here": 0.8,
    "teaching:long answer": -0.2,
    "teaching:also in the introduction": 0.3,
}

_FIGURES = (Kind.DATE, Kind.NUMBER)
_SIDE_SECTION = re.compile(
    r"(?i)popular culture|trivia|in (?:fiction|media)|acknowledg|preface|exercises|awards"
    r"|honou?rs|namesake|commemorat|memorial|personal life|marriage|family$|sports?$|tourism|transport|media$"
    r"|editions|copies|adaptations|references to|notable|gallery|anniversar"
)
_CONTINUES = re.compile(
    r"\b(?:also(?! called| known| referred)|then|again|another|too[.,]|however|therefore"
    r"|on the other hand|similarly|likewise|instead|next|previous|earlier)\b"
)
_HEDGE = re.compile(
    r"\b(?:[Aa]rguably|[Pp]erhaps|seems?|appears? to|suggests?|(?:may|might|could) (?:have|well)|possibly"
    r"|can be seen|probably|[Cc]urrently|[Rr]ecently|so far)\b"
)
_NAMES = re.compile(r"\b(?:called|known as|referred to as|termed)\b")
_PERSONAL = re.compile(r"\b(?:[Ww]e|[Oo]ur|us|[Yy]our?)\b")
_REMARK = re.compile(
    r"\b(?:said|says|told|wrote that|states that|stated|[Aa]ccording to|et al|[Aa]s of|announced"
    r"|(?:[Aa]|[Oo]ne) (?:\w+ )?(?:study|survey|poll))\b|[\"“][^\"”]{45,}[\"”]"
)
_MILESTONE = re.compile(
    r"\b(?:discovered|founded|invented|coined|developed|proposed|introduced|established|defeated|conquered"
    r"|succeeded|signed|abolished|caused|led to|the (?:first|largest|main|most))\b"
)
_FIGURE = re.compile(r"\d(?:[,.]\d|%| ?(?:percent|million|billion|km|mi|ft|kg)\b)")
_RECENT = re.compile(r"\b20[0-4]\d\b")
_ERRAND = re.compile(
    r"\b(?:visited|travell?ed|arrived|returned|met|married|engaged|attended|moved|exhibited|displayed|located"
    r"|reprinted|hosted|held|opened|awarded|named after)\b"
)
_LABEL = re.compile(r"^[^.,:]{3,70}: [A-Z]")
_DETAIL = re.compile(r"(?<= )[A-Z][a-z]{2,}(?:(?: [A-Z][a-z]+)+| \d\d?,)?")
_VARIABLE = re.compile(r" (?:[b-z]|[Ͱ-Ͽ])[ ,.)′₀-₉](?!\w\.)")
_EXACT = re.compile(r"\d[.–-]\d|[1-9]\d?,\d*[1-9]|\b\d{1,2},? [A-Z][a-z]|[a-z] \d{1,2}\b|[a-z] \d{4}")


def sentence_preferences(sentence: Sentence, survey: Survey) -> dict[str, float]:
    text, content = sentence.text, sentence.content
    bold, links = survey.marked(sentence)
    return {
        "markup:sentence has bold": bool(bold),
        "markup:sentence link density": sum(end - start for start, end in links) / len(text),
        "teaching:in the introduction": sentence.index < survey.introduction,
        "teaching:opens a section": sentence.section != survey.sentences[sentence.index - 1].section,
        "teaching:late in the text": sentence.index / len(survey.sentences) - 0.5,
        "teaching:passing details": min(
            4, sum(survey.spellings[name.split()[-1]] < 3 or "," in name for name in _DETAIL.findall(text))
        ),
        "teaching:tells of a milestone": bool(_MILESTONE.search(text)),
        "teaching:in a side section": bool(_SIDE_SECTION.search(sentence.section)),
        "teaching:on the subject": 2 * len(survey.themes.intersection(content)) / (len(content) + 3) - 0.4,
        "teaching:long sentence": max(0, text.count(" ") - 28) / 10,
        "teaching:continues a thought": opens_on_connective(text) or bool(_CONTINUES.search(text)),
        "teaching:hedges": bool(_HEDGE.search(text)),
        "teaching:personal": bool(_PERSONAL.search(text)),
        "teaching:reports a remark": bool(_REMARK.search(text)),
        "teaching:has variables": min(2, len(_VARIABLE.findall(text))),
        "teaching:statistics": min(2, len(_FIGURE.findall(text))),
        "teaching:recent news": bool(_RECENT.search(text)),
        "teaching:comings and goings": bool(_ERRAND.search(text)),
        "teaching:opens on a label": bool(_LABEL.match(text)),
    }


def gap_preferences(gap: Gap, sentence: Sentence, survey: Survey) -> dict[str, float]:
    glossed = gap.kind is Kind.TERM and is_glossed(gap)
    defined = is_named(gap) or is_defined(gap) or glossed
    return {
        "teaching:defined here": defined and gap.kind is Kind.TERM,
        "teaching:glossed": glossed,
        "teaching:named here": is_named(gap),
        "teaching:is a date": gap.kind is Kind.DATE,
        "teaching:measurement": gap.kind is Kind.NUMBER and (len(gap.text) > 2 and not gap.text.isalpha()),
        "teaching:long answer": max(0, len(gap.content) - 2),
        **_centrality(gap, sentence, survey, defined),
        **_clarity(gap, sentence, survey),
        **({} if defined else _incidental(gap, sentence, survey)),
        **_markup(gap, sentence, survey),
    }


def _centrality(gap: Gap, sentence: Sentence, survey: Survey, defined: bool) -> dict[str, float]:
    """Does the text keep returning to the answer, without its being the very thing under study?"""
    kind, size = gap.kind, len(survey.sentences)
    forms = [gap.text, gap.abbreviation, gap.words[-1].text if gap.is_person else ""]
    mentions = max((survey.mentions(phrase(form)) for form in forms), key=len) or [sentence]
    passing = (len(mentions) == 1) * min(1, size / 150)  # little recurs in a short text
    taken_up = mentions[0].index < survey.introduction <= mentions[-1].index
    return {
        "teaching:recurs": 0 if kind is Kind.NUMBER else math.log(min(len(mentions), 7)),
        "teaching:introduced and taken up": taken_up and kind not in _FIGURES,
        "teaching:also in the introduction": mentions[0].index < survey.introduction,
        "teaching:background": len(mentions) > 6 and sentence.index > mentions[2].index and not defined,
        "teaching:is the title": _is_the_title(gap, survey),
        "teaching:is the subject": set(gap.content) < survey.title_words or len(mentions) > 10 + size / 4,
        "teaching:subject with a plain word": _only_adds_a_plain_word(gap, survey),
        "teaching:passing name": passing * (kind is Kind.NAME),
        "teaching:name as a setting": kind is Kind.NAME and gap.before.lower in ("at", "in", "from", "near"),
        "teaching:passing phrase": passing * (kind is Kind.TERM and not defined and not gap.abbreviation),
        "teaching:figure": kind in _FIGURES,
        "teaching:passing figure": 1 if kind is Kind.NUMBER else passing * (kind is Kind.DATE),
    }


def _clarity(gap: Gap, sentence: Sentence, survey: Survey) -> dict[str, float]:
    """Does the prompt point to this answer alone, without half giving it?"""
    blanks = sentence.line.count(phrase(gap.text).rstrip())
    telling = min(gap.content, key=survey.counts.__getitem__, default="")
    return {
        "teaching:hard to recall exactly": gap.kind in _FIGURES and bool(_EXACT.search(gap.text)),
        "teaching:half of a pair": len(gap.parse.conjuncts(gap.head)) > 1 and not is_named(gap),
        "teaching:half on show": sentence.content.count(telling) > blanks,
        "teaching:blanked again": max(0, blanks - 1),
        "teaching:few clues": max(0, 5 - len(_clues(gap, sentence, survey))),
    }


def _incidental(gap: Gap, sentence: Sentence, survey: Survey) -> dict[str, float]:
    """Signs that a sentence which doesn't define the gap merely mentions it."""
    telling = sum(
        survey.rarity.get(word, 0) > 3.7 or word.isdigit() for word in _clues(gap, sentence, survey)
    )
    modifies = gap.after.lower == "of" or gap.head.dep in ("amod", "nmod")
    return {
        "teaching:part of a phrase": modifies and gap.kind not in _FIGURES,
        "teaching:few telling clues": max(0, 3 - telling),
        "teaching:buried": max(0, sum(1 for _ in gap.parse.ancestors(gap.head)) - 3),
        "teaching:not what is named": bool(_NAMES.search(sentence.text)),
        "teaching:everyday word": gap.kind is Kind.TERM and min(zipf(w.lower) for w in gap.words) > 4.2,
    }


def _clues(gap: Gap, sentence: Sentence, survey: Survey) -> set[str]:
    return set(sentence.content) - set(gap.content) - survey.title_words


def _is_the_title(gap: Gap, survey: Survey) -> bool:
    """A learner knows what they chose to study, middle name and all."""
    own, title = set(gap.content), survey.title_words
    is_short_for_it = gap.text.isupper() and len(title) > 1 and abbreviates(gap.text, survey.title)
    is_fuller_name = gap.is_person and len(title) > 1 and title < own
    return title in (own, {stem(gap.abbreviation)}) or is_short_for_it or is_fuller_name


def _only_adds_a_plain_word(gap: Gap, survey: Survey) -> bool:
    """As "dog behaviour" and "Angolan culture" do in texts on dogs and Angola."""
    subject = {word[:5] for word in survey.title_words}
    added = [word for word in gap.words if word.tag != "POS" and stem(word.lower)[:5] not in subject]
    return len(added) < len(gap.words) and all(zipf(word.lower) > 4 for word in added)


def _markup(gap: Gap, sentence: Sentence, survey: Survey) -> dict[str, float]:
    """The author's own signals, among them the link features of Becker et al."""
    bold, links = survey.marked(sentence)
    start, end = gap.tokens[0].start, gap.tokens[-1].end
    term, widest = phrase(gap.text), gap.span[1] - start + len("the ")
    linked = sum(max(0, min(end, b) - max(start, a)) for a, b in links)
    return {
        "markup:bold": any(a <= start and end <= b and b - a <= widest for a, b in bold),
        "markup:is a link": any(abs(a - start) + abs(b - end) <= 1 for a, b in links),
        "markup:link density": linked / (end - start),
        "markup:share of the links": linked / max(1, sum(b - a for a, b in links)),
        "markup:cuts a span": any(a < end and start < b and b - a > widest for a, b in bold + links),
        "markup:linked somewhere": term in survey.linked,
        "markup:is a heading": term in survey.headings,
    }
