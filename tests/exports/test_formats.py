import csv
import io
import json
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutorbot.exports.formats import Format, export, file_name
from tutorbot.exports.quiz import Quiz
from tutorbot.exports.table import csv_bytes


def cells(data, **dialect):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), **dialect))


def test_json_lists_each_question_with_its_offsets_and_source(quiz):
    records = json.loads(export(quiz, Format.JSON))
    assert [r["sentence"][r["start"] : r["end"]] for r in records] == [r["answer"] for r in records]
    assert records[0]["prompt"] == "Most _____ is grown on molasses, though wild _____ lives on fruit."
    assert records[1]["aliases"] == ["CO₂"]
    assert {(r["score"], r["source"]) for r in records} == {(0.75, quiz.credit)}


def test_text_keeps_the_answers_below_the_questions(quiz):
    questions, answers = export(quiz, Format.TEXT).decode().split("Answers\n")
    assert "2. Dough rises because it traps _____." in questions
    assert "yeast" not in questions
    assert answers.startswith("1. yeast\n2. carbon dioxide\n")
    assert quiz.credit in answers


def test_csv_has_a_header_then_a_row_per_question(quiz):
    header, *rows = cells(export(quiz, Format.CSV))
    records = [dict(zip(header, row, strict=True)) for row in rows]
    assert [(r["prompt"], r["answer"]) for r in records] == [(q.prompt, q.answer) for q in quiz.questions]
    assert {r["source"] for r in records} == {quiz.credit}


def test_awkward_text_survives_csv(ask, awkward):
    row = cells(export(Quiz("Signs", "", [ask(f"We write {awkward} here.", awkward)]), Format.CSV))[1]
    assert row[1] == ("'=1+1" if awkward == "=1+1" else awkward)


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=A1", "  =A1", "＝A1"])
def test_a_formula_is_marked_as_text(name):
    assert cells(csv_bytes([name], [[name]]))[1][0].startswith("'")


def test_numbers_stay_numbers():
    assert cells(csv_bytes("abcd", [[-2, -0.5, "-40", None]]))[1] == ["-2", "-0.5", "-40", ""]


@given(st.text(alphabet="=+-@;,\"'\t\r\n A"), st.sampled_from(",;\t"))
def test_no_cell_starts_a_formula_whatever_the_list_separator(name, separator):
    table = cells(csv_bytes(["place", "name"], [[1, name]]), delimiter=separator)
    assert not [cell for row in table for cell in row if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize("format", Format)
def test_any_title_can_be_exported(quiz, format):
    assert export(Quiz("caf\udce9\n\x00", "", quiz.questions), format)


def test_a_title_cannot_carry_terminal_codes(quiz):
    assert b"\x1b" not in export(Quiz("\x1b[2JBread", "", quiz.questions), Format.TEXT)


@pytest.mark.parametrize(
    ("title", "format", "name"),
    [
        ("Boyle’s Law: a Summary", Format.APKG, "boyles-law-a-summary.apkg"),
        ("../../notes", Format.TEXT, "notes.txt"),
        ("Łódź", Format.GIFT, "łódź.gift.txt"),
        ("CON", Format.CSV, "con-quiz.csv"),
        ("???", Format.HTML, "quiz.html"),
    ],
)
def test_file_names(title, format, name):
    assert file_name(title, format) == name


@given(st.text(max_size=400) | st.just("𠀀" * 400), st.sampled_from(Format))
def test_a_file_name_is_short_and_plain(title, format):
    name = file_name(title, format)
    assert re.fullmatch(r"\w[\w-]*(\.[a-z]+)+", name)
    assert len(name.encode()) <= 255


def test_listing_the_formats_loads_nothing_heavy():
    code = "import sys, tutorbot.exports.formats; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"genanki", "spacy", "wordfreq", "numpy"}.isdisjoint(loaded.split())
