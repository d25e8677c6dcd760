"""Which sentences can stand alone as a question, judged from their text before any is parsed."""

import re

from tutorbot.questions.words import STOP_WORDS, WORD

FEWEST_WORDS, MOST_WORDS = 5, 50

_DEBRIS = re.compile(
    r"""[\\{}|=<>^_*#@~`•→←⇒↔⇌∑∫∏√∂∇∈≤≥≠≈∞§¶†�\x00-\x08ﬀ-ﬆ] | \.\ ?\.\ ?\. | …
    | \[\[ | \[[^\]]{0,20}\d\] | \[(?:edit|citation|note|link|sic) | &[a-z]+; | :// | www\.
    | [(\[]\s*[,;)\]] | \ [,.;:)](?!\d) | \(\  | \((?:e\.g|i\.e)\.\) | [,;:][,;:.] | \ [+×−/]\s
    | [a-z]-\ (?!(?:and|or|to|versus|vs|nor|but)\b)[a-z] | [a-z]{2}[.!?][A-Z][a-z] | [a-z]{3}[.,]\d
    | (?:\ [^\Wa]\b){3} | (?:\ \d[\d.,]*){3}\ | [a-z]{28} | [Ͱ-Ͽ]\ [^a-z] | \b[b-hj-z]\([a-z]""",
    re.VERBOSE,
)
_APPARATUS = re.compile(
    r"""\b(?:[Ff]ig(?:ure)?s?|[Tt]ables?|[Cc]hapters?|[Ss]ections?|[Ee]quations?|Eq|[Ee]xercises?|Appendix
        |[Pp]ages?|pp?|[Vv]ol|Listing|[Ss]tep|Box|Example|Panel|Plate)\.?\ \(?(?:\d|[IVX]+\b|[A-Z]\b)
    | \b(?:[Tt]h(?:is|e\ (?:next|previous|last|following|preceding|present))|later|earlier|another)
        \ (?:chapter|section|book|module|unit|course|article|paper|page|lesson|lecture|video|volume|work)s?\b
    | \b(?:[Tt]he|[Tt]his)\ (?:figure|table|diagram|graph|chart|picture|photo|image)\ (?:shows|above|below)
    | \b(?:shown|seen|pictured|listed|described|discussed|mentioned|noted|given|stated|defined|explained)
        \ (?:above|below|here|earlier|later|previously|before|next)\b
    | \b(?:[Aa]s|[Aa]s\ is|previously|just|already)\ (?:shown|discussed|mentioned|noted|described|stated)\b
    | \([Ss]ee\  | \b(?:above|below)[.,)] | \((?:left|right|top|bottom|cent(?:er|re)|pictured|[a-d])\)
    | \),\ \d{4}\.$
    | \bISBN\b | \bdoi: | © | [Aa]ll\ rights\ reserved | Creative\ Commons | Project\ Gutenberg | \(credit
    | \b(?:is|are)\ licen[cs]ed\ under | \bRetrieved\b | \bcookies\ to\b | \bas\ follows\b
    | \b[Tt]he\ following\b(?!\ (?:year|day|month))
    | ^(?:Main\ articles?|See\ also|Further\ information|Source)\b
    | ^[A-Z ]{4,}\ \(\w+\)\ [-–—] | ^\d+[.)]\s | \b(?:first|second|third|last)\ chapter\b""",
    re.VERBOSE,
)
_CHATTER = re.compile(
    r"""(?:^|\b[a-z]+\ |[,;”]\ |^(?:If|As|When|Now|Here|Although)\ )I[\ '’][a-z]
    | \b(?:[Mm]y|me|myself)\b | \b[Ll]et(?:['’]s|\ us)\b
    | \b(?:[Ww]e|[Yy]ou)(?:['’](?:ll|ve|d)|\ (?:will|shall|would|might|should|now|have\ (?:seen|just|already)
        |saw|(?:can\ )?(?:see|say|assume|show|recall)|learned|discussed|propose|found|used))\b
    | ^(?:Imagine|Suppose|Consider|Recall|Remember|Note|Notice|Think|Look|See|Watch|Visit|View|Read|Click|Try
        |Explain|Describe|Discuss|Define|Identify|List|Name|Compare|Write|Draw|Calculate|Find|Give|Take|Let
        |Assume|Keep|Check|Use|Make|Learn|Answer|Complete|Choose|Select|Please|Say)\b
        (?!\ (?:of|is|are|was|were|has|can)\b)""",
    re.VERBOSE,
)
_CONNECTIVE = re.compile(
    r"^(?:However|Thus|Therefore|Moreover|Furthermore|Also|Indeed|Similarly|Likewise|Nevertheless|Nonetheless"
    r"|(?:First|Second|Third)(?:ly)?(?=,)|To (?:summari[sz]e|sum up)|Subsequently|Later(?=,)"
    r"|Consequently|Additionally|Conversely|Finally|Meanwhile|Still|But|And|Yet|So|Hence|Accordingly|Lastly"
    r"|In (?:addition|contrast|fact|turn|particular|short)|By contrast|As a result|On the other hand),? "
)
_LEANING_OPENING = re.compile(
    r"""^(?i:he|she|they|their|his|her|its?|this|these
        |such|that|here|then|those(?!\ who|\ with)
        |both\ (?:are|were|have|of)|each\ (?:is|has)|others|another|neither|or|nor
        |instead|rather|otherwise|else|again|next
        |(?:in|for)\ (?:some|others|both),|a\ (?:second|third|fourth),
        |the\ (?:other|same|rest|result|reason|answer|(?:two|three)(?!(?:\ \w+){1,3}\ (?:of|in)\b))
        |(?:some|many|most|all|one)\ (?:are|were|have|is|was)
        |(?:the\ )?(?:first|second|third|last)(?:,|\ is|\ was)
        |for\ (?:example|instance)|in\ other\ words|at\ (?:the|that)\ time|both\ (?:sorts|kinds|types))\b""",
    re.VERBOSE,
)
_REFERS_BACK = re.compile(
    r"""\b(?:[Tt]he\ (?:latter|former)\b(?!\ (?:half|part|[A-Z])) | aforementioned
    | (?:do|does|did|doing)\ so\b
    | (?:[Tt]hat|following|next|previous)\ (?:year|day|month|time|point|case|period)\b
    | (?:previous|preceding|above)\ (?:example|case|argument)s?\b
    | same\ (?:year|day|month|period)\b | as\ before\b) | ,\ for\ (?:example|instance),""",
    re.VERBOSE,
)
_ENDING = re.compile(r"""\.[)"'”’]?$""")


def stands_alone(sentence: str) -> bool:
    return (
        FEWEST_WORDS <= sentence.count(" ") + 1 <= MOST_WORDS
        and len(sentence) <= 10 * MOST_WORDS
        and _reads_as_prose(sentence)
        and is_clean(sentence)
        and not _LEANING_OPENING.match(rest := _CONNECTIVE.sub("", sentence))
        and not any(rule.search(rest) for rule in (_REFERS_BACK, _APPARATUS, _CHATTER))
    )


def as_sentence(item: str) -> str:
    """A bullet point with the capital and full stop that notes leave out."""
    return item[0].upper() + item[1:] + "." * (item[-1].isalnum() or (item[-1] == ")" and item[-2:] != ".)"))


def is_clean(text: str) -> bool:
    """Free of the remains of markup, formulas and broken layout."""
    return not _DEBRIS.search(text) and text.count("(") == text.count(")")


def opens_on_connective(sentence: str) -> bool:
    return bool(_CONNECTIVE.match(sentence))


def _reads_as_prose(sentence: str) -> bool:
    """A whole statement, unlike a flattened sidebar, a reference or a fragment of a quotation."""
    words = WORD.findall(sentence)
    return (
        (sentence[0].isupper() or sentence[0].isdigit())
        and bool(_ENDING.search(sentence))
        and "?" not in sentence
        and sum(map(sentence.count, '"“”')) % 2 == 0
        and sum(word.islower() for word in words) >= 0.4 * len(words)
        and sum(word.lower() in STOP_WORDS for word in words) >= 0.15 * len(words) - 1
    )
