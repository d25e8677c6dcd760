"""Replies as styled text. Outside text only ever enters a `Content` as plain text, never as markup."""

from collections.abc import Sequence

from textual.content import Content

from tutorbot.dialogue.replies import Bar
from tutorbot.grading.verdict import Change, Outcome, Piece
from tutorbot.questions.question import BLANK

MUTED = "$foreground 65%"
MARKS = {
    Outcome.CORRECT: ("✓", "$text-success"),
    Outcome.CLOSE: ("≈", "$text-warning"),
    Outcome.WRONG: ("✗", "$text-error"),
}
CHANGES = {
    Change.SAME: "",
    Change.MISSING: "bold underline $text-success",
    Change.EXTRA: "strike $text-error",
}
BAR_COLOURS = ("$foreground 55%", "$success", "$primary", "$warning")  # before, after, practised, later


def prompt(text: str) -> Content:
    return Content.styled(BLANK, "bold $text-accent").join(Content(part) for part in text.split(BLANK))


def difference(pieces: Sequence[Piece]) -> Content:
    return Content.assemble(*((piece.text, CHANGES[piece.change]) for piece in pieces))


def bars(shown: Sequence[Bar], width: int) -> Content:
    label_width = max((len(bar.label) for bar in shown), default=0)
    colours = BAR_COLOURS if len(shown) > 1 else BAR_COLOURS[1:]
    return lines(
        *(
            Content.assemble(
                f"{bar.label:<{label_width}}  ",
                meter(bar.count, bar.total, width, colour, "▇▁"),
                (f"  {bar.count}/{bar.total}", "bold"),
            )
            for bar, colour in zip(shown, colours, strict=False)
        )
    )


def meter(count: int, total: int, width: int, colour: str, glyphs: str) -> Content:
    """The two glyphs, full and empty, differ for terminals and eyes without colour."""
    filled = Bar("", count, total).filled(width)
    return Content.assemble((glyphs[0] * filled, colour), (glyphs[1] * (width - filled), "$foreground 20%"))


def lines(*parts: Content) -> Content:
    return Content("\n").join(part for part in parts if part)
