import json
import subprocess
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.chronicles import rating_rows
from tests.support.crashes import COMMAND
from tests.support.raters import Rater, import_rows, stored
from tutorbot.dialogue.events import Verb
from tutorbot.errors import TutorError
from tutorbot.store import label_files
from tutorbot.tutor.labels import export_file, import_file
from tutorbot.tutor.turns import Access, Learner

SENTENCE = '"Café" is French, and a café sells coffee; a café is small.'
ROW = {"sentence": SENTENCE, "start": 45, "end": 49, "answer": "café", "label": "Good"}
QUESTION = '"Café" is French , and a café sells coffee ; a _ _ _ _ is small .'
TABLE = [
    ("SentenceID", "Sentence", "QuestionID", "Question", "Answer", "JudgeId", "Judgment", "Seconds"),
    ("1", SENTENCE, "None", "None", "None", "a", "None", "9"),
    *(("1", SENTENCE, "7", QUESTION, "café", j, "Okay" if j == "d" else "Good", "9") for j in "abcd"),
]


def table(rows=TABLE, delimiter="\t", quoted=False):
    cell = (lambda text: '"' + text.replace('"', '""') + '"') if quoted else str
    return "".join(delimiter.join(map(cell, row)) + "\n" for row in rows)


def read(tmp_path, content):
    (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
    return label_files.read(tmp_path / "file")


@pytest.mark.parametrize(
    "content",
    [
        table(),
        table().replace("\n", "\r\n").encode("cp1252"),
        table(quoted=True).encode("utf-16"),
        table(delimiter=";", quoted=True).encode("utf-8-sig"),
        "Ratings of 2012\n\n" + table().replace("JudgeId", "judge id").replace("Good", "GOOD ") + "\t\t\n",
        unicodedata.normalize("NFD", table().replace(" is ", "\xa0is ")),
        table([row[::-1] for row in TABLE]),
    ],
)
def test_the_four_judge_table_is_read_however_it_was_saved(tmp_path, content):
    found = [(r.learner, r.sentence, r.start, r.end, r.label) for r in read(tmp_path, content).ratings]
    assert found == [(j, SENTENCE, 45, 49, "Okay" if j == "d" else "Good") for j in "abcd"]


def test_offsets_survive_an_editor_that_splits_off_accents(tmp_path):
    [rating] = read(tmp_path, unicodedata.normalize("NFD", json.dumps(ROW, ensure_ascii=False))).ratings
    assert (rating.sentence, rating.start) == (SENTENCE, 45)


def test_importing_a_table_reports_on_its_judges_and_on_rows_left_out(tutor, tmp_path):
    (tmp_path / "file").write_text(
        table([*TABLE, ("1", SENTENCE, "8", "_ _ _", "tea", "a", "Bad", "9")]), "utf-8"
    )
    report = " ".join(import_file(tutor, tmp_path / "file"))
    assert "4 new" in report
    assert "Left out 1 row whose gap can't be found, from line 7" in report
    assert "Krippendorff's alpha: 0.00" in report


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"label": "Great"}, "'Great' where one of Good, Okay, Bad"),
        ({"label": None}, "no label"),
        ({"start": -4}, "offset '-4'"),
        ({"start": True}, "offset 'True'"),
        ({"end": 400}, "covers no text"),
        ({"start": 46, "end": 50}, "not its answer"),
        ({"sentence": SENTENCE + "\0"}, "not valid text"),
        ({"sentence": SENTENCE + "\ud800"}, "not valid text"),
        ({"sentence": SENTENCE * 100}, "over 5,000 characters"),
        ({"reason": "obvious"}, "only a Bad rating"),
        ({"judge": "a\x1b[2J"}, "unprintable"),
        ({"missed": "no"}, "neither true nor false"),
    ],
)
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_one_bad_line_is_named_and_nothing_is_imported(tutor, tmp_path, change, cause):
    with pytest.raises(TutorError, match=f"line 2 of .*{cause}"):
        import_rows(tutor, tmp_path, [ROW, ROW | change])
    assert stored(tutor) == []


@pytest.mark.parametrize("content", [b"", b"\0\1\2", b"[" * 100_000, b"{}", table(TABLE[:1]), "a,b\n1,2"])
def test_other_files_are_refused(tmp_path, content):
    with pytest.raises(TutorError):
        read(tmp_path, content)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(
        st.sampled_from([*ROW, "judge", "reason", "missed"]),
        st.none() | st.floats() | st.integers() | st.text() | st.lists(st.integers()),
    )
)
def test_any_row_is_a_gap_with_text_or_a_clear_error(tmp_path, change):
    with suppress(TutorError):
        [rating] = read(tmp_path, json.dumps(ROW | change)).ratings
        assert rating.sentence[rating.start : rating.end].strip()


def test_importing_again_changes_only_what_differs(tutor, tmp_path):
    assert "2 new" in import_rows(tutor, tmp_path, [ROW, ROW | {"judge": 0}])
    report = import_rows(tutor, tmp_path, [ROW | {"label": "bad"}, ROW | {"judge": "0"}])
    assert "0 new, 1 changed, 1 repeated" in report
    assert {(r.learner, r.label) for r in stored(tutor)} == {("terminal", "Bad"), ("judge:0", "Good")}


def test_a_judge_cannot_be_a_user_and_a_user_is_not_named_in_an_export(tutor, tmp_path):
    Rater(tutor, Learner("telegram:4711", Access.MEMBER)).begin().press(Verb.FLAG).press(Verb.WHY, "obvious")
    export_file(tutor, tmp_path / "out")
    [row] = map(json.loads, (tmp_path / "out").read_text().splitlines())
    assert (row["label"], row["reason"]) == ("Bad", "obvious")
    assert "telegram" not in row["judge"]
    assert "0 new" in import_rows(tutor, tmp_path, [row])
    import_rows(
        tutor,
        tmp_path,
        [row | {"judge": judge, "label": "Good", "reason": None} for judge in ("telegram:4711", "terminal")],
    )
    assert {(r.learner, r.label) for r in stored(tutor)} == {
        ("telegram:4711", "Bad"),
        ("judge:telegram:4711", "Good"),
        ("judge:terminal", "Good"),
    }


def test_the_commands_import_retrain_roll_back_and_export(tmp_path):
    def run(*arguments):
        return subprocess.check_output([*COMMAND, *map(str, arguments)], text=True)

    rows = [*rating_rows(), ROW | {"label": "Bad", "missed": True}]
    (tmp_path / "in").write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert f"{len(rows)} new" in run("labels", "import", tmp_path / "in")
    report = run("retrain")
    assert "correction to the gap classifier: refitted on 1 of" in report
    assert "In force: version 1." in report
    assert "the shipped models" in run("retrain", "--rollback")
    assert run("retrain", "--history").endswith("0  rolled back\n")
    run("labels", "export", tmp_path / "out")
    exported = [json.loads(line) for line in (tmp_path / "out").read_text("utf-8").splitlines()]
    assert all(row.pop("sentence_id") for row in exported)
    assert len(exported) == len(rows)
    assert all(row in exported for row in rows)


def test_export_never_shortens_a_file(tutor, tmp_path):
    (tmp_path / "mine").write_text(json.dumps(ROW))
    with pytest.raises(TutorError, match="holds more"):
        export_file(tutor, tmp_path / "mine")
    assert json.loads((tmp_path / "mine").read_text()) == ROW
