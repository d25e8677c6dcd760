r"""Formulas. A simple one is written in Unicode, `\pi r^2` as πr²; any other becomes a hole."""

import re
import unicodedata

from tutorbot.sources.draft import BRACKET, HOLE

LONGEST = 40  # characters; past that a formula is no longer read as part of a sentence
RAISED = dict(
    zip("0123456789+-−=()abcdeijkmnpstxyT*∗′∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉⁱʲᵏᵐⁿᵖˢᵗˣʸᵀ**′°", strict=True)
)
LOWERED = dict(zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
SYMBOLS: dict[str, str] = dict(
    re.findall(
        r"(\S+) (\S)",
        """times ×  cdot ·  div ÷  pm ±  le ≤  leq ≤  ge ≥  geq ≥  ne ≠  neq ≠  approx ≈  sim ∼  equiv ≡
        propto ∝  infty ∞  in ∈  notin ∉  subset ⊂  subseteq ⊆  cup ∪  cap ∩  emptyset ∅  to →  rightarrow →
        gets ←  leftarrow ←  leftrightarrow ↔  Rightarrow ⇒  implies ⇒  rightleftharpoons ⇌  mid |  vert |
        perp ⊥  partial ∂  nabla ∇  hbar ℏ  ell ℓ  circ ∘  prime ′  ast ∗  dots …  ldots …  cdots …  dotsc …
        forall ∀  exists ∃  neg ¬  land ∧  wedge ∧  lor ∨  vee ∨  lambda λ  Lambda Λ  % %  $ $  { {  } }""",
    )
)
FUNCTIONS = {"sin", "cos", "tan", "log", "ln", "exp", "max", "min", "det"}
STYLES = re.compile(
    r"(display|text|script)style|math(rm|bf|it|sf|cal|bb)|text(rm|bf|it)?|operatorname|left|right"
)
RELATION = re.compile("[=≈∼≡≠≤≥∝∈→←↔⇒⇌×]")
TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.S)

# Text taken from Wikipedia spells a formula twice: symbol by symbol, and then in TeX.
TEX_START = re.compile(r"\{\\(?:display|text|script)style\b")
SHORT_TEX = re.compile(r" \n(?:\S{1,4}\n){1,60}(\S{1,40})\n(?=[ ,.;:)])")  # a short one has no such wrapper


def from_tex(tex: str) -> str:
    if len(tex) > 10 * LONGEST:
        return HOLE
    text = " ".join(RELATION.sub(r" \g<0> ", _group(TOKEN.findall(tex)[::-1])).split())
    return HOLE if HOLE in text or len(text) > LONGEST else text.replace("[", BRACKET)


def shifted(text: str, alphabet: dict[str, str]) -> str | None:
    """A superscript or subscript, if Unicode has the characters for it."""
    return "".join(alphabet[c] for c in text) if all(c in alphabet for c in text) else None


def undouble(text: str) -> str:
    """Plain text with each of Wikipedia's doubled formulas written once, back in its sentence."""
    text = SHORT_TEX.sub(lambda found: " " + from_tex(found[1]).replace(BRACKET, "["), text)
    pieces, done = [], 0
    for found in TEX_START.finditer(text):
        if found.start() >= done:
            end = _closing_brace(text, found.start())
            formula = from_tex(text[found.start() : end])
            before, displayed = _without_symbols(text[done : found.start()], formula)
            pieces += [before, "\n" if displayed else " ", HOLE if displayed else formula]
            rest = re.compile(r"\n *(?:\n(?=[ ,.;:)]))?").match(text, end)
            done = end
            if rest and not displayed:
                pieces.append(" ")
                done = rest.end()
    return "".join([*pieces, text[done:]])


def _closing_brace(text: str, start: int) -> int:
    depth = 0
    for brace in re.compile(r"\\.|[{}\n]").finditer(text, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0 or brace[0] == "\n":
            return brace.end()
    return len(text)


def _without_symbols(text: str, formula: str) -> tuple[str, bool]:
    """The text before a formula's symbols, and whether the formula stood on a line of its own."""
    lines = text.split("\n")
    if lines[-1].strip():
        pieces = re.split(r"\s{2,}", lines.pop().rstrip())
        while len(pieces) > 1 and len(pieces[-1]) <= 3:
            pieces.pop()
        words = " ".join(pieces).split(" ")
        symbols = unicodedata.normalize("NFKC", formula)
        while words and len(words[-1]) <= 3 and words[-1] in symbols:
            symbols = symbols[: symbols.rindex(words.pop())]
        return "\n".join([*lines, " ".join(words)]), False
    while len(lines) > 1 and (len(lines[-1].strip()) <= 4 or lines[-1].startswith("    ")):
        lines.pop()
    return "\n".join(lines), len(lines) > 1 and not lines[-1].endswith(" ")


def _group(tokens: list[str]) -> str:
    text = ""
    while tokens and tokens[-1] != "}":
        text += _atom(tokens)
    del tokens[-1:]
    return text


def _atom(tokens: list[str]) -> str:
    token = tokens.pop() if tokens else HOLE
    if token == "{":
        return _group(tokens)
    if token in "^_":
        return shifted(_atom(tokens).replace(" ", ""), RAISED if token == "^" else LOWERED) or HOLE
    if token in (r"\frac", r"\tfrac", r"\dfrac"):
        return f"{_operand(tokens)}/{_operand(tokens)}"
    if token == r"\sqrt":
        return HOLE if tokens[-1:] == ["["] else f"√{_operand(tokens)}"
    if not token.startswith("\\"):
        return {"~": " ", "&": HOLE}.get(token, token)
    symbol = _command(token[1:])
    if tokens[-1:] == [" "] and symbol.isalpha() and len(symbol) == 1 and tokens[-2:-1] >= ["A"]:
        tokens.pop()  # the space only ended the command's name
    return symbol


def _operand(tokens: list[str]) -> str:
    while tokens[-1:] == [" "]:
        tokens.pop()
    text = _atom(tokens).strip()
    return text if len(text) == 1 or text.isdigit() else f"({text})"


def _command(name: str) -> str:
    if name in SYMBOLS or name in FUNCTIONS:
        return SYMBOLS.get(name, name)
    if name in (",", ";", ":", " ", "!", "quad"):
        return " "
    if STYLES.fullmatch(name):
        return ""
    case = "CAPITAL" if name[:1].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {name.removeprefix('var')}")
    except KeyError:
        return HOLE
