import json
import os
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

import tutorbot
from tests.support.crashes import COMMAND
from tests.support.learners import AtTutor
from tutorbot.dialogue.events import Verb
from tutorbot.tutor.tutor import Tutor

SAMPLE = (files("tutorbot.sources.samples") / "history.md").read_text()


def run(*arguments, input="", **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=input, capture_output=True, text=True, **options
    )


def test_version():
    assert run("--version").stdout == f"tutorbot {tutorbot.__version__}\n"


def test_quiz_reads_standard_input_and_agrees_with_the_python_interface(home):
    printed = json.loads(run("quiz", "-", "-n", 3, "--format", "json", input=SAMPLE).stdout)
    made = tutorbot.make_questions(tutorbot.read("sample:history"), count=3)
    fields = ("sentence", "start", "end", "answer", "prompt")
    assert [[row[name] for name in fields] for row in printed] == [
        [getattr(q, name) for name in fields] for q in made
    ]
    assert list(home.iterdir()) == []


def test_quiz_writes_a_worksheet_with_two_forms(tmp_path):
    assert run("quiz", "sample:history", "-o", tmp_path / "sheet.HTML").returncode == 0
    assert "Form B" in (tmp_path / "sheet.HTML").read_text()


def test_quiz_never_overwrites_its_source(tmp_path):
    (tmp_path / "notes.md").write_text(SAMPLE)
    assert "source itself" in run("quiz", "notes.md", "-o", "./notes.md", cwd=tmp_path).stderr
    assert (tmp_path / "notes.md").read_text() == SAMPLE


def test_setup_ends_with_the_pipelines_folder():
    assert Path(run("setup").stdout.splitlines()[-1], "config.cfg").exists()


@pytest.mark.parametrize(
    ("command", "content", "cause"),
    [
        ("quiz", None, "no such file"),
        ("chat", None, "no such file"),
        ("quiz", b"", "empty"),
        ("chat", bytes(range(256)) * 9, "text"),
        ("quiz", b"Far too short.", "tutorbot needs"),
        (
            "quiz",
            "Der Gletscher fließt langsam durch das Tal und schleift dabei den Fels ab. ".encode() * 9,
            "English",
        ),
    ],
)
def test_a_bad_source_gets_one_sentence_and_a_failing_exit(tmp_path, command, content, cause):
    if content is not None:
        (tmp_path / "notes.txt").write_bytes(content)
    result = run(command, tmp_path / "notes.txt")
    assert result.returncode == 1
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "config", "cause"),
    [
        (["quiz", "Glacier"], "", "network"),
        (["stats"], "[databse]\nurl = ''", "no setting called databse"),
        (["telegram"], "", "TUTORBOT_TELEGRAM__TOKEN"),
        (["tui"], "", "tutorbot chat"),
    ],
)
def test_other_troubles_do_too(home, arguments, config, cause):
    (home / "config.toml").write_text(config)
    result = run(*arguments)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr


def test_a_piped_lesson_runs_to_its_report():
    result = run("chat", "sample:history", "-n", 4, input="/hlep\n" + "?\n\n" * 60)
    assert result.returncode == 0
    assert "no command /hlep" in result.stdout
    assert "Before 0/4. After: 0/4 on new questions, 0/4 on practised ones." in result.stdout
    assert json.loads(run("stats", "--format", "json").stdout)["pooled"]["total"] == 4
    assert "Nothing is due" in run("review").stdout


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"spacy", "sqlalchemy", "pydantic", "textual", "numpy"}),
        (["chat"], {"spacy", "sklearn", "alembic", "httpx"}),
        (["review"], {"spacy", "sklearn"}),
        (["quiz", "sample:science"], {"sklearn", "textual", "telegram"}),
    ],
)
def test_heavy_libraries_are_imported_only_where_needed(clock, arguments, unwanted):
    clock.now = 1_000_000_000
    with Tutor(clock=clock) as tutor:
        AtTutor(tutor).begin().press(Verb.FLAG).go_until().begin()
    result = run(*arguments, input="basalt\n/flag\n", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0
    assert not unwanted & {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}


def test_the_first_screen_needs_no_database_or_pipeline():
    code = "import sys, tutorbot_tui.app; print(*sys.modules)"
    imported = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"spacy", "sqlalchemy", "pydantic", "numpy"} & set(imported)


def test_an_output_of_a_kind_that_quiz_cant_write_is_refused(tmp_path):
    assert "writes no .pdf files" in run("quiz", "sample:history", "-o", tmp_path / "sheet.pdf").stderr
    assert not (tmp_path / "sheet.pdf").exists()


def test_a_source_without_a_command_gets_the_command():
    assert run("my notes.md").stderr == "To learn from that, run: tutorbot tui 'my notes.md'\n"


def test_a_files_name_changes_no_question(tmp_path):
    def questions(name):
        (tmp_path / name).write_text(SAMPLE.partition("\n")[2])
        return tutorbot.make_questions(tutorbot.read(tmp_path / name))

    asked = questions("notes.md")
    assert questions(f"{asked[0].answer}.md") == asked
