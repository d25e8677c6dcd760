"""The turns of phrase with which a sentence introduces a term."""

import re

from tutorbot.questions.gap import Gap
from tutorbot.questions.parsing import Parse

COPULAS = frozenset({"is", "are", "was", "were"})
_NAMING = frozenset({"called", "termed", "named", "dubbed", "term"})
_DEFINING = frozenset({"refers", "refer", "means", "describes", "defined", "involves", "occurs", "consists"})
_GLOSS = re.compile(r"""["”]?(?:, (?:an?|the|or|which (?:is|are|means))|—(?:an?|the)|: (?:an?|the)) [a-z]""")


def announces_name(parse: Parse, i: int) -> bool:
    """Whether token `i` ends "called", "known as" or "the term"."""
    word, earlier = parse.at(i).lower, {parse.at(i - 1).lower, parse.at(i - 2).lower}
    return word in _NAMING or (word == "as" and bool(earlier & {"known", "referred"}))


def is_named(gap: Gap) -> bool:
    return announces_name(gap.parse, gap.before.i)


def is_defined(gap: Gap) -> bool:
    """As in "X is a ...", "X refers to ..." and "... is the X"."""
    parse, head = gap.parse, gap.head
    verb = parse.tokens[head.head]
    if head.dep == "attr":
        return verb.lower in COPULAS and gap.after.text in (".", ",")
    has_complement = verb.lower in COPULAS and bool(parse.children(verb, "attr"))
    is_bare = gap.before.i < 0 or gap.before.text == ","
    return head.dep.startswith("nsubj") and is_bare and (has_complement or verb.lower in _DEFINING)


def is_glossed(gap: Gap) -> bool:
    """As in "X, a kind of ...", "X, which is ..." and "In X, ..."."""
    parse = gap.parse
    if gap.before.i == 0 and gap.before.lower in ("in", "with") and gap.after.text == ",":
        return True
    ends_opening_phrase = parse.tokens[0].tag in ("IN", "WRB") and gap.stop < parse.root.i
    return not ends_opening_phrase and bool(_GLOSS.match(parse.text, gap.span[1]))
