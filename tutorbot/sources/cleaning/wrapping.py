"""Lines that were broken to fit a width become paragraphs again."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from statistics import median

from tutorbot.sources.cleaning.glossary import split_entry
from tutorbot.sources.draft import BOLD, BULLET, END_BOLD, MARKS, ends_sentence, unmarked

WIDTHS = range(25, 200)  # characters; nobody wraps text narrower or wider
SUSPENDED = {"and", "or", "to", "nor", "but", "versus", "vs"}  # as in "pre- and post-war"
WORD = re.compile(r"[^\W\d_]+")


class Joiner:
    """Joins lines, and tells a hyphen that split a word from one that belongs to it."""

    def __init__(self, text: str) -> None:
        self._text = text

    def join(self, lines: Iterable[str]) -> str:
        pieces: list[str] = []
        for line in filter(None, map(str.strip, lines)):
            if pieces and line.startswith(BOLD) and pieces[-1].rstrip("-").endswith(END_BOLD):
                pieces[-1], line = "".join(pieces[-1].rsplit(END_BOLD, 1)), line[1:]
            if pieces:
                pieces[-1] = self._ending(pieces[-1], line)
            pieces.append(line)
        return "".join(pieces)

    def _ending(self, line: str, following: str) -> str:
        if not line.endswith(("-", "—", "–", "/")) or line[-2:-1] in (" ", ""):
            return line if following.startswith("—") and following[1:2] != " " else line + " "
        left, right = WORD.match(line[-2:-40:-1]), WORD.match(following)
        if not (line.endswith("-") and left and right):
            return line
        if self._is_one_word(left[0][::-1], right[0]):
            return line[:-1]
        return line + " " if right[0] in SUSPENDED else line

    def _is_one_word(self, left: str, right: str) -> bool:
        whole = (left + right).lower()
        if f"{left}-{right}".lower() in self._vocabulary or len(left) == 1:
            return False
        if whole in self._vocabulary:
            return True
        if left.isupper() != right.isupper() or right.istitle():
            return False

        from wordfreq import zipf_frequency

        rarer_half = min(zipf_frequency(left, "en"), zipf_frequency(right, "en"))
        if zipf_frequency(whole, "en") >= max(rarer_half - 2.2, 1):
            return True
        return right not in SUSPENDED and (rarer_half < 3 or len(right) < 3)

    @cached_property
    def _vocabulary(self) -> set[str]:
        return {word.strip(f".,;:!?()[]\"'“”‘’{MARKS}") for word in set(self._text.lower().split())}


class Wrapping:
    """How a text was wrapped, judged from all of it: its runs of lines, each between blank lines."""

    def __init__(self, runs: list[list[str]]) -> None:
        breaks = [pair for lines in runs for pair in pairwise(lines)]
        widths = [len(line) for line, after in breaks if len(line) in WIDTHS and runs_on(line, after)]
        self._width = median(widths) if widths else WIDTHS.stop
        self._throughout = len(widths) > len(breaks) / 4
        self._joiner = Joiner("\n".join(line for lines in runs for line in lines))

    def paragraphs(self, lines: list[str], *, flowing: bool = False) -> list[str]:
        """In `flowing` text, such as Markdown, a line may also end early without ending its paragraph."""
        groups = [lines[:1]]
        for line, after in pairwise(lines):
            starts_entry = split_entry(groups[-1][0]) and split_entry(after)
            flows = flowing and (runs_on(line, after) or (ends_sentence(line) and not split_entry(after)))
            if starts_entry or BULLET.match(after) or not (flows or self._is_full(line, after)):
                groups.append([])
            groups[-1].append(after)
        return [self._joiner.join(group) for group in groups]

    def _is_full(self, line: str, after: str) -> bool:
        reach = len(line) + len(after.split(None, 1)[0])
        if runs_on(line, after):
            return line.endswith("-") or (reach >= 0.6 * self._width and len(line) in WIDTHS)
        # Lines copied from a printed page vary in length, so an unfinished one gets the benefit of the doubt.
        full = (0.9 if ends_sentence(line) or line.endswith(":") else 0.75) * self._width
        return self._throughout and reach >= full and len(line) <= 1.4 * self._width


def across_blank_lines(runs: list[list[str]]) -> list[list[str]]:
    """Text that is double-spaced, or was copied from a PDF, has blank lines inside its sentences."""
    breaks = [(above[-1], below[0]) for above, below in pairwise(runs)]
    unfinished = [40 < len(line) < 130 and not (ends_sentence(line) or line[-1] == ":") for line, _ in breaks]
    plainly = [is_open and runs_on(*pair) for is_open, pair in zip(unfinished, breaks, strict=True)]
    joined = runs[:1]
    for joins, lines in zip(unfinished if sum(plainly) > len(breaks) / 3 else plainly, runs[1:], strict=True):
        if joins:
            joined[-1].extend(lines)
        else:
            joined.append(lines)
    return joined


def runs_on(line: str, after: str) -> bool:
    """Whether a sentence plainly goes on from one line into the next."""
    if line.endswith("-") and line[-2:-1].isalpha():
        return True
    return unmarked(after[:40]).lstrip(' \t("“')[:1].islower() and not line.endswith((".", ":", "?", "!"))
