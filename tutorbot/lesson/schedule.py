"""When to review. Times are seconds since the epoch."""

from datetime import UTC, datetime
from enum import IntEnum

DAY = 24 * 60 * 60
FIRST_REVIEW_AFTER = 2 * DAY
REMINDER_GRACE = 2 * 60 * 60  # after longer downtime, a reminder could come in the middle of the night


class Recall(IntEnum):
    """FSRS's ratings. Nothing that we observe tells Good from Easy."""

    AGAIN = 1
    HARD = 2
    GOOD = 3


def reschedule(memory: str | None, recall: Recall, now: float) -> tuple[str, float]:
    """A question's new FSRS memory, as JSON, and when it is next due."""
    import fsrs

    moment = datetime.fromtimestamp(now, UTC)
    card = fsrs.Card.from_json(memory) if memory else fsrs.Card(card_id=0, due=moment)
    # Practice already repeats a miss within the minute, which is what FSRS's steps are for.
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, _ = scheduler.review_card(card, fsrs.Rating(recall), moment)
    return card.to_json(), card.due.timestamp()


def reminder_slot(studied: float, reminded: float | None, now: float) -> float | None:
    """Today's moment for a reminder, at the time of day of the last study, if it has just come."""
    slot = studied + (now - studied) // DAY * DAY
    rested = reminded is None or slot - reminded > DAY - 1
    return slot if slot > studied and rested and now - slot < REMINDER_GRACE else None
