"""Imports and exports ratings. A judge from a file is never taken for one of the bot's users."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from tutorbot.errors import TutorError
from tutorbot.exports.saving import save
from tutorbot.store import label_files, learners, ratings
from tutorbot.training.judges import settle
from tutorbot.tutor import examples
from tutorbot.tutor.examples import Subject
from tutorbot.tutor.progress import plural
from tutorbot.tutor.turns import TERMINAL

if TYPE_CHECKING:
    from tutorbot.tutor.tutor import Tutor

IMPORTED = "judge:"


def import_file(tutor: "Tutor", path: Path, judge: str = "") -> Iterator[str]:
    """All of it or nothing. Rows that name no judge are `judge`'s, or else the terminal's learner's."""
    if not label_files.is_name(judge):
        raise TutorError(f"A judge's name has at most {label_files.LONGEST_NAME} printable characters.")
    found, unplaced = label_files.read(path)
    now = tutor.clock()
    with tutor.database.writing() as db:
        users = {name for id, name in _names(db).items() if _is_user(id)}
        named = (
            replace(rating, learner=_learner(rating.learner or judge.strip()), rated_at=now)
            for rating in found
            if rating.learner not in users  # exported from here; a copy would count twice
        )
        incoming = list({rating.key: rating for rating in named}.values())
        raters = sorted({rating.learner for rating in incoming})
        for rater in raters:
            learners.arrive(db, rater, "")
        new, changed = ratings.merge(db, incoming)
    yield (
        f"Read {plural(len(found), 'rating')}: {new} new, {changed} changed, "
        f"{len(found) - new - changed} repeated or already here."
    )
    if unplaced:
        yield f"Left out {plural(len(unplaced), 'row')} whose gap can't be found, from line {unplaced[0]}."
    if TERMINAL.id in raters:
        yield "Those that name no judge are your own, and shape your questions from now on."
    yield from settle(examples.votes(incoming, Subject.GAP)).report()


def export_file(tutor: "Tutor", path: Path) -> str:
    rated, names = [], {}
    if tutor.database.exists:
        with tutor.database.reading() as db:
            rated, names = ratings.everyones(db), _names(db)
    with suppress(OSError):  # `save` explains any trouble with the path
        if path.is_file() and len(path.read_bytes().splitlines()) > len(rated):
            raise TutorError(f"{path} holds more than there is to export; choose another name, or delete it.")
    save(path, label_files.to_bytes(replace(rating, learner=names[rating.learner]) for rating in rated))
    return f"Wrote {plural(len(rated), 'rating')} to {path}."


def _learner(judge: str) -> str:
    return IMPORTED + judge if judge else TERMINAL.id


def _is_user(id: str) -> bool:
    return id != TERMINAL.id and not id.startswith(IMPORTED)


def _names(db: Connection) -> dict[str, str]:
    """What a file calls each rater."""
    return {
        id: f"user-{pseudonym}" if _is_user(id) else "" if id == TERMINAL.id else id.removeprefix(IMPORTED)
        for id, pseudonym in learners.pseudonyms(db).items()
    }
