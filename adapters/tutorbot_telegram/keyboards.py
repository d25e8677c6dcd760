"""The actions on offer, as buttons that carry the position they were made for."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from tutorbot.dialogue.events import Verb
from tutorbot.dialogue.replies import Action, Home, Message, Report, Screen
from tutorbot.tutor.turns import Position
from tutorbot_telegram.understanding import button_data

FOLDED = (Verb.WRONG, Verb.FLAG, Verb.GOOD)  # in a report, one button each, which opens the rows' numbers
UNFOLD = "?"
ROW_CHARACTERS = 38  # what a phone shows without cutting labels
MOST_IN_A_ROW = 6
MOST_BUTTONS = 100
LONGEST_LABEL = 60


def keyboard(screen: Screen, at: Position, unfolded: Verb | None = None) -> InlineKeyboardMarkup:
    own = list(_packed(screen.actions))
    rows: list[list[Action]] = []
    if isinstance(screen, Message):
        rows = [[option] for option in screen.options]
    elif isinstance(screen, Home):
        first = ((row, row.actions[0]) for group in screen.groups for row in group.rows)
        rows = [
            [replace(a, label=row.text if a.verb is Verb.LEARN else f"{a.label}: {row.text}")]
            for row, a in first
        ]
    elif isinstance(screen, Report):
        rows = _for_rows(screen, unfolded)
    while sum(map(len, rows + own)) > MOST_BUTTONS:
        rows.pop()
    return InlineKeyboardMarkup(
        [
            [
                InlineKeyboardButton(a.label[:LONGEST_LABEL], callback_data=button_data(at, a.verb, a.value))
                for a in row
            ]
            for row in rows + own
        ]
    )


def _for_rows(report: Report, unfolded: Verb | None) -> list[list[Action]]:
    numbered = [
        (row.number, action) for group in report.groups for row in group.rows for action in row.actions
    ]
    shown = (
        replace(a, label=f"{a.label}: {n}")
        for n, a in numbered
        if (a.verb is unfolded if unfolded else a.verb not in FOLDED)
    )
    folded = {
        a.verb: Action(a.verb, f"{a.label}…", UNFOLD) for _, a in numbered if a.verb in FOLDED or unfolded
    }
    return [*_packed(shown), *_packed(action for verb, action in folded.items() if verb is not unfolded)]


def _packed(actions: Iterable[Action]) -> Iterator[list[Action]]:
    """Buttons in a row share its width equally."""
    row: list[Action] = []
    for action in actions:
        widest = max(len(other.label) for other in (*row, action))
        if row and (widest * (len(row) + 1) > ROW_CHARACTERS or len(row) == MOST_IN_A_ROW):
            yield row
            row = []
        row.append(action)
    if row:
        yield row
