"""The difference between two answers, as pieces for a front-end to draw."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from tutorbot.grading.verdict import Change, Piece


def by_letter(expected: str, typed: str) -> tuple[Piece, ...]:
    return _pieces(expected, typed)


def by_word(expected: str, typed: str) -> tuple[Piece, ...]:
    return _pieces(re.findall(r"\w+|\W", expected), re.findall(r"\w+|\W", typed))


def _pieces(expected: Sequence[str], typed: Sequence[str]) -> tuple[Piece, ...]:
    """Case is no difference: shared pieces are written as the expected answer has them."""
    pieces = []
    for step in LCSseq.opcodes([unit.lower() for unit in expected], [unit.lower() for unit in typed]):
        if step.tag == "insert":
            pieces.append(Piece("".join(typed[step.dest_start : step.dest_end]), Change.EXTRA))
        else:
            change = Change.SAME if step.tag == "equal" else Change.MISSING
            pieces.append(Piece("".join(expected[step.src_start : step.src_end]), change))
    return tuple(pieces)
