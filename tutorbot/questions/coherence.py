"""Whether a parsed sentence makes sense without its neighbours. `screening` has caught the plain cases."""

from tutorbot.questions.parsing import Parse, Token
from tutorbot.questions.words import stem, stems, word_set

_FINITE = frozenset({"VBZ", "VBP", "VBD", "MD"})
_SUBORDINATE = frozenset({"relcl", "acl", "advcl"})
_SINGULAR = frozenset({"he", "him", "his", "she", "her"})
_PLURAL = frozenset({"they", "them", "their"})
# A bare "the ..." with one of these stands for something that an earlier sentence named.
_STAND_INS = frozenset(
    stems(
        """term name word phrase process theory idea concept method technique approach model study experiment
        result finding team researcher author report project plan problem question answer argument claim
        reason effect situation event group technology procedure condition graph example copy man woman couple
        patient participant subject scientist committee association city poem book film document region"""
    )
)
_ORDINALS = word_set("first second third fourth fifth next other opposing remaining resulting earlier later")


def is_self_contained(parse: Parse) -> bool:
    return _is_statement(parse) and not any(_points_outside(parse, token) for token in parse.tokens)


def _is_statement(parse: Parse) -> bool:
    """Unlike a caption or an instruction, it has a main clause with a tensed verb."""
    clauses = (
        parse.tokens[t.head] if t.dep.startswith("aux") else t for t in parse.tokens if t.tag in _FINITE
    )
    root = parse.root
    is_order = root.tag == "VB" and not parse.children(root, "nsubj", "aux", "csubj")
    return not is_order and any(verb.dep not in _SUBORDINATE for verb in clauses)


def _points_outside(parse: Parse, token: Token) -> bool:
    match token.lower:
        case word if word in _SINGULAR or word in _PLURAL or word in ("it", "its"):
            return not _has_antecedent(parse, token)
        case "this" | "these" | "those" | "such":
            return _demonstrates_outside(parse, token)
        case "that":
            return token.dep == "det" and token.tag == "DT" and _demonstrates_outside(parse, token)
        case "above" | "below":
            return not parse.children(token, "pobj") and parse.at(token.i + 1).tag != "CD"
        case "both":
            return token.dep in ("dobj", "pobj") and parse.at(token.i + 1).lower not in ("of", "the", "a")
        case "the":
            return _is_stand_in(parse, parse.tokens[token.head])
    return False


def _has_antecedent(parse: Parse, pronoun: Token) -> bool:
    root = parse.root
    # A possessive may run ahead of its owner: "In his essay, Mill ...".
    reach = max(root.i, pronoun.i) if pronoun.tag == "PRP$" else pronoun.i
    nouns = [t for t in parse.tokens[:reach] if t.is_noun and t.i != pronoun.head and t.entity != "DATE"]
    if pronoun.dep.startswith("nsubj") and pronoun.head == root.i:
        nouns = [noun for noun in nouns if noun.dep.startswith("nsubj")]
    if pronoun.lower in _SINGULAR:
        return any(_could_be_a_person(parse, noun) for noun in nouns)
    if pronoun.lower in _PLURAL:
        return any(noun.tag.endswith("S") or noun.dep in ("conj", "nsubj") for noun in nouns)
    return bool(nouns)


def _could_be_a_person(parse: Parse, noun: Token) -> bool:
    if noun.tag == "NN":
        return noun.dep.startswith("nsubj")
    name = parse.tokens[noun.head] if noun.dep == "compound" else noun
    return noun.tag == "NNP" and not (parse.children(name, "det") and name.entity in ("GPE", "ORG", "LOC"))


def _demonstrates_outside(parse: Parse, token: Token) -> bool:
    following = {t.lower for t in parse.tokens[token.i + 1 : token.i + 5]}
    if (token.lower == "such" and following & {"as", "that"}) or (
        token.lower == "those" and token.dep != "det"
    ):
        return False
    earlier, noun = parse.tokens[: token.i], stem(parse.tokens[token.head].lower)
    restates = token.dep == "det" and any(stem(t.lower) == noun for t in earlier)
    follows_a_clause = any(t.text == ";" for t in earlier)
    return not (restates or follows_a_clause)


def _is_stand_in(parse: Parse, noun: Token) -> bool:
    if not (noun.dep.startswith("nsubj") and noun.i < parse.root.i == noun.head):
        return False
    modifiers = [
        child for child in parse.children(noun) if child.dep not in ("det", "nummod") and child.is_word
    ]
    if parse.at(noun.i + 1).tag in ("``", "NN", "NNP", "JJ"):  # the term itself follows
        return False
    return all(m.lower in _ORDINALS for m in modifiers) and (
        bool(modifiers) or stem(noun.lower) in _STAND_INS
    )
