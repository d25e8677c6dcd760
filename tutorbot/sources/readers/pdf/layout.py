"""Where things stand on a page: running heads and footnotes go, and the rest is put in reading order."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, takewhile

from tutorbot.sources.draft import letters, unmarked
from tutorbot.sources.readers.pdf.lines import Line

EDGE_ROWS = 3  # at the top and at the bottom of a page
NARROWEST_COLUMN = 10  # ems
PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d+|[ivx]+)(?: ?(?:of|/) ?\d+)?\W*", re.I)


def without_running_heads(pages: list[list[Line]], body_size: float, *, slides: bool) -> list[list[Line]]:
    """A running head or foot comes back at one height, or has a number that keeps step with the pages."""
    edges = [(rows[: EDGE_ROWS + 1], rows[::-1][: EDGE_ROWS + 1]) for rows in map(_rows, pages)]
    seen = Counter(sign for top, bottom in edges for sign in {s for row in top + bottom for s in _signs(row)})
    # A book's head changes with the chapter; a slide that is built up repeats its text a few times.
    enough = max(2 if len(pages) <= 4 else 3, len(pages) // 3 if slides else 0)

    def is_running(row: list[Line]) -> bool:
        repeats = row[0].size < 1.3 * body_size and any(seen[sign] >= enough for sign in _signs(row))
        numbered = row[0].size < 0.95 * body_size and any(step == 0 for _, step in _signs(row))
        return repeats or numbered or PAGE_NUMBER.fullmatch(_text(row)) is not None

    running: set[Line] = set()
    for rows in (rows for page in edges for rows in page):
        outer = list(takewhile(is_running, rows[:EDGE_ROWS]))
        while outer and not _stands_apart(outer[-1], rows[len(outer) :], body_size):
            outer.pop()
        running.update(line for row in outer for line in row)
    return [[line for line in page if line not in running] for page in pages]


def without_footnotes(page: list[Line], body_size: float) -> list[Line]:
    """Small print is a footnote where body text stands above it and none below."""
    body = [line for line in page if line.size >= 0.93 * body_size and len(line.text) > 20]

    def is_footnote(line: Line) -> bool:
        column = [other.y for other in body if other.left < line.right and line.left < other.right]
        return len(column) > 2 and max(column) < line.y

    return [line for line in page if line.size >= 0.93 * body_size or not is_footnote(line)]


def in_reading_order(page: list[Line]) -> list[Line]:
    """Lines that the file stores one under the other stay together; these stacks are then put in order."""
    stacks: list[list[Line]] = []
    for line in page:
        if not (stacks and _is_next(stacks[-1][-1], line)):
            stacks.append([])
        stacks[-1].append(line)
    return [line for stack in _ordered(list(map(_Stack.of, stacks))) for line in stack.lines]


def _rows(page: list[Line]) -> list[list[Line]]:
    ordered = sorted(page, key=lambda line: (round(line.y / 3), line.left))
    return [list(row) for _, row in groupby(ordered, lambda line: round(line.y / 3))]


def _stands_apart(row: list[Line], inner: list[list[Line]], body_size: float) -> bool:
    if not inner or row[0].size < 0.95 * body_size or PAGE_NUMBER.fullmatch(_text(row)):
        return True
    return abs(inner[0][0].y - row[0].y) > 1.4 * body_size


def _text(row: list[Line]) -> str:
    return unmarked(" ".join(line.text for line in row))


def _signs(row: list[Line]) -> list[tuple[int, str | int]]:
    text, height = _text(row), round(row[0].y / 6)
    numbers = re.findall(r"^\d{1,6}(?= )|(?<= )\d{1,6}$", text)
    return [(height, letters(text)), *((height, int(number) - row[0].page) for number in numbers)]


def _is_next(above: Line, line: Line) -> bool:
    return 0 < line.y - above.y < 2.5 * line.size and line.left < above.right and above.left < line.right


@dataclass(frozen=True)
class _Stack:
    lines: list[Line]
    left: float
    right: float
    top: float
    bottom: float

    @classmethod
    def of(cls, lines: list[Line]) -> "_Stack":
        left, right = min(line.left for line in lines), max(line.right for line in lines)
        return cls(lines, left, right, lines[0].y - 0.7 * lines[0].size, lines[-1].y)


def _ordered(stacks: list[_Stack]) -> list[_Stack]:
    """Columns from left to right; where something spans them, the regions above and below it in turn."""
    regions = _columns(stacks)
    if len(regions) == 1:
        regions = []
        for band in _bands(stacks):
            if regions and len(regions[-1]) < 400 and len(_columns(regions[-1] + band)) > 1:
                regions[-1] += band
            else:
                regions.append(band)
    return stacks if len(regions) <= 1 else [stack for region in regions for stack in _ordered(region)]


def _columns(stacks: list[_Stack]) -> list[list[_Stack]]:
    """Anything too narrow to be a column of text, such as a table's, stays with its neighbour."""
    columns: list[list[_Stack]] = []
    right, wide = float("-inf"), True
    for stack in sorted(stacks, key=lambda stack: stack.left):
        if stack.left > right and wide:
            columns.append([])
            wide = False
        columns[-1].append(stack)
        right = max(right, stack.right)
        wide = wide or stack.right - stack.left >= NARROWEST_COLUMN * stack.lines[0].size
    if len(columns) > 1 and not wide:
        columns[-2:] = [columns[-2] + columns[-1]]
    return _as_stored(columns, stacks)


def _bands(stacks: list[_Stack]) -> list[list[_Stack]]:
    bands: list[list[_Stack]] = []
    bottom = float("-inf")
    for stack in sorted(stacks, key=lambda stack: stack.top):
        if stack.top > bottom or not bands:
            bands.append([])
        bands[-1].append(stack)
        bottom = max(bottom, stack.bottom)
    return _as_stored(bands, stacks)


def _as_stored(groups: list[list[_Stack]], stacks: list[_Stack]) -> list[list[_Stack]]:
    """Where the geometry says nothing, the file's own order is the best guess."""
    place = {id(stack): index for index, stack in enumerate(stacks)}
    return [sorted(group, key=lambda stack: place[id(stack)]) for group in groups]
