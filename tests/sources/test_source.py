import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutorbot.sources.source import File, Link, Pasted, Sample, Topic, interpret


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "my résumé.TXT"
    path.write_text("Tides")
    return path


@pytest.mark.parametrize(
    "typed",
    [
        "my résumé.TXT",
        "'my résumé.TXT' ",
        '"~/my résumé.TXT"',
        "“my résumé.TXT”",
        "~/my\\ résumé.TXT",
        "file://{folder}/my%20r%C3%A9sum%C3%A9.TXT",
    ],
)
def test_a_path_is_found_however_it_was_pasted(notes, typed):
    assert interpret(typed.format(folder=notes.parent)) == File(str(notes))


@pytest.mark.parametrize(
    "typed", ["notes.pdf", "./tides", "~/tides", "a/b.xyz", "C:\\notes", "folder/", "a/b/c"]
)
def test_what_looks_like_a_path_is_a_file_even_if_missing(typed):
    assert isinstance(interpret(typed), File)


@pytest.mark.parametrize(
    "typed", ["Tide", "AC/DC", "Node.js", ".NET", "St. Louis", "Star Trek: Voyager", "C++"]
)
def test_anything_else_is_a_topic(typed):
    assert interpret(typed) == Topic(typed)


def test_a_folder_does_not_hide_the_topic_of_its_name(notes):
    (notes.parent / "Biology").mkdir()
    assert interpret("Biology") == Topic("Biology")


@pytest.mark.parametrize(
    ("typed", "source"),
    [
        ("Wiki: notes.txt", Topic("notes.txt")),
        ("sample:Science", Sample("science")),
        ("<https://example.org/a.pdf>", Link("https://example.org/a.pdf")),
        ("www.example.org/tides", Link("https://www.example.org/tides")),
        ("en.wikipedia.org/wiki/Tide", Link("https://en.wikipedia.org/wiki/Tide")),
        ("one\ntwo", Pasted("one\ntwo")),
        ("and/or / " * 20, Pasted("and/or / " * 20)),
    ],
)
def test_other_sources(typed, source):
    assert interpret(typed) == source


def test_a_chat_message_is_never_a_file(notes):
    for typed in (str(notes), notes.name, notes.as_uri(), "../notes.txt"):
        assert not isinstance(interpret(typed, files=False), File)


@given(st.text() | st.text("~/\\\0.'a:"))
def test_any_text_means_something(typed):
    assert isinstance(interpret(typed), File | Link | Topic | Pasted | Sample)
