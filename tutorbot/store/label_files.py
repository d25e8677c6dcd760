"""Ratings as files: JSON lines, and the table of the Mind the Gap corpus with a row for each judgment.

A rating's `learner` is here the judge as the file names them, or empty.
"""

import csv
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tutorbot.decoding import decode
from tutorbot.dialogue.records import Label, Reason
from tutorbot.errors import TutorError
from tutorbot.questions.matrices import LONGEST_SENTENCE
from tutorbot.questions.question import Question
from tutorbot.sources import limits
from tutorbot.sources.document import Span
from tutorbot.store.ratings import StoredRating

COLUMNS = ("Sentence", "Question", "Answer", "JudgeId", "Judgment")
LONGEST_NAME = 100
_HEADER_WITHIN = 20  # lines
_BLANK = re.compile(r"_ ?_ ?_")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Contents(NamedTuple):
    ratings: list[StoredRating]
    unplaced: list[int]  # the lines of a table whose answer is not in its sentence


class _Fault(Exception):
    """What is wrong with a line."""


def read(path: Path) -> Contents:
    try:
        limits.check_size(path.stat().st_size)
        with path.open("rb") as file:
            text = decode(file.read(limits.FILE_BYTES))
    except OSError as error:
        raise TutorError(f"{path} can't be read: {error.strerror}.") from None
    if text is None:
        raise TutorError(f"{path} is not a text file.")
    lines, contents = text.split("\n"), Contents([], [])
    table = _table(lines)
    for number, row in _filled(lines) if table is None else table:
        with _blaming(path, number):
            if fields := _parsed(row) if table is None else _judgment(row):
                contents.ratings.append(_rating(fields))
            else:
                contents.unplaced.append(number)
    if not contents.ratings:
        raise TutorError(f"{path} holds no ratings.")
    return contents


def to_bytes(ratings: Iterable[StoredRating]) -> bytes:
    numbers: dict[str, int] = {}
    lines = []
    for r in ratings:
        gap = {"sentence": r.sentence, "start": r.start, "end": r.end, "answer": r.sentence[r.start : r.end]}
        optional = {"judge": r.learner, "reason": r.reason, "missed": r.missed, "glossary": r.glossary}
        row = {"sentence_id": numbers.setdefault(r.sentence, len(numbers) + 1), **gap, "label": r.label}
        lines.append(json.dumps(row | {k: v for k, v in optional.items() if v}, ensure_ascii=False) + "\n")
    return "".join(lines).encode()


def is_name(judge: str) -> bool:
    return len(judge) <= LONGEST_NAME and judge.isprintable()


@contextmanager
def _blaming(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except _Fault as fault:
        raise TutorError(f"Nothing was imported: line {number} of {path} {fault}.") from None


def _filled(lines: Sequence[str]) -> list[tuple[int, Any]]:
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def _parsed(line: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not (isinstance(row, dict) and row):
        raise _Fault(
            f"is neither one whole JSON object nor part of a table with the columns {', '.join(COLUMNS)}"
        )
    return {name.strip().lower(): value for name, value in row.items()}


def _table(lines: Sequence[str]) -> list[tuple[int, Any]] | None:
    """The rows below the header, if there is one, by column."""
    for top, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for delimiter in "\t,;":
            header = [re.sub(r"[\W_]", "", cell).lower() for cell in line.split(delimiter)]
            if {name.lower() for name in COLUMNS} <= set(header):
                split = (_cells(below, delimiter) for below in lines[top:])
                rows = ((n, dict(zip(header, cells, strict=False))) for n, cells in enumerate(split, top + 1))
                return [(n, row) for n, row in rows if any(row.values()) and not _is_filler(row)]
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    """The corpus quotes nothing, so a quotation mark may open a cell; a spreadsheet quotes whole cells."""
    if delimiter == "\t":
        cells = [m[1].replace('""', '"') if (m := _QUOTED.fullmatch(c)) else c for c in line.split("\t")]
    else:
        [cells] = csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter)
    return [_tidy(cell) for cell in cells]


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _is_filler(row: Mapping[str, str]) -> bool:
    return row.get("questionid", "").lower() == "none" or row.get("judgment", "").lower() == "judgment"


def _judgment(row: Mapping[str, str]) -> dict[str, Any] | None:
    if missing := [name for name in COLUMNS if not row.get(name.lower())]:
        raise _Fault(f"has no {missing[0]}")
    _check_sentence(row["sentence"])
    if span := _locate(row["sentence"], row["question"], row["answer"]):
        gap = {"sentence": row["sentence"], "start": span[0], "end": span[1]}
        return gap | {"label": row["judgment"], "judge": row["judgeid"]}
    return None


def _locate(sentence: str, question: str, answer: str) -> Span | None:
    """The occurrence of the answer that is nearest to the blank. The three may be spaced differently."""
    places = [place for place, character in enumerate(sentence) if not character.isspace()]
    whole, before, wanted = ("".join(text.split()) for text in (sentence, _BLANK.split(question)[0], answer))
    starts = [start for start in range(len(whole)) if wanted and whole.startswith(wanted, start)]
    if not starts or (len(starts) > 1 and not _BLANK.search(question)):
        return None
    start = min(starts, key=lambda start: abs(start - len(before)))
    return places[start], places[start + len(wanted) - 1] + 1


def _rating(row: Mapping[str, Any]) -> StoredRating:
    if missing := [name for name in ("sentence", "start", "end", "label") if row.get(name) is None]:
        raise _Fault(f"has no {missing[0]}")
    sentence, start, end = _check_sentence(row["sentence"]), _offset(row["start"]), _offset(row["end"])
    if not (start < end <= len(sentence) and sentence[start:end].strip()):
        raise _Fault(f"has a gap, {start} to {end}, that covers no text of its sentence")
    if row.get("answer") is not None:  # an editor may have split the accents off since they were counted
        forms = (sentence, unicodedata.normalize("NFC", sentence))
        fitting = [form for form in forms if _tidy(form[start:end]) == _tidy(str(row["answer"])) != ""]
        if not fitting or end > len(fitting[0]):
            raise _Fault(f"has offsets that cover {sentence[start:end][:40]!r}, which is not its answer")
        sentence = fitting[0]
    label, reason = _one_of(Label, row["label"]), row.get("reason") and _one_of(Reason, row["reason"])
    if reason and label is not Label.BAD:
        raise _Fault("has a reason, which only a Bad rating can have")
    judge = "" if row.get("judge") is None else _tidy(str(row["judge"]))
    if not is_name(judge):
        raise _Fault(f"names a judge with unprintable characters, or over {LONGEST_NAME} of them")
    marks = _mark(row, "missed"), _mark(row, "glossary")
    return StoredRating(
        judge, Question(sentence, start, end).id, sentence, start, end, label, reason or None, *marks
    )


def _check_sentence(sentence: object) -> str:
    if not isinstance(sentence, str) or _UNSTORABLE.search(sentence):
        raise _Fault("has a sentence that is not valid text")
    if len(sentence) > LONGEST_SENTENCE:
        raise _Fault(f"has a sentence of over {LONGEST_SENTENCE:,} characters")
    return sentence


def _offset(value: object) -> int:
    if whole := re.fullmatch(r"([0-9]{1,9})(?:\.0)?", str(value).strip()):
        return int(whole[1])
    raise _Fault(f"has the offset {str(value)[:40]!r}, which is no count of characters")


def _mark(row: Mapping[str, Any], name: str) -> bool:
    if row.get(name) not in (True, False, None):
        raise _Fault(f"has a value for {name} that is neither true nor false")
    return bool(row.get(name))


def _one_of(choices: type[Label] | type[Reason], value: object) -> Any:
    for choice in choices:
        if choice.lower() == str(value).strip().lower():
            return choice
    raise _Fault(f"has {str(value)[:40]!r} where one of {', '.join(choices)} should be")
