import subprocess
import sys

import pytest

from tests.support.documents import PROSE, archive, docx, epub, paragraph, read
from tutorbot.decoding import decode
from tutorbot.errors import SourceError
from tutorbot.settings import Settings
from tutorbot.sources import limits
from tutorbot.sources.loading import load, read_bytes
from tutorbot.sources.samples import SAMPLES
from tutorbot.sources.source import File, Pasted, Sample

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text", ["a", "é", "€", "fee is €27,814 p", "Zoë’s £5", "résumé: élan", "±×÷ °C ½ §§"]
)
def test_even_a_tiny_text_is_decoded_rightly(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.txt", "a.TXT", "a.MD", "a", ""])
def test_how_a_text_was_saved_makes_no_difference(encoding, line_end, name):
    text = f"The café’s “tide table” costs £2 – or €3.\n\n{PROSE}\n"
    assert read_bytes(text.replace("\n", line_end).encode(encoding), name).blocks == read(text).blocks


@pytest.mark.parametrize("key", SAMPLES)
def test_samples_load_under_their_titles(key):
    document = load(Sample(key), Settings())
    assert document.title == SAMPLES[key]
    assert len(document.text.split()) > 1500


def test_pasted_text_is_named_by_its_opening_words():
    assert load(Pasted(PROSE), Settings()).title == "A tide is the regular rise and…"


def test_a_file_leaves_no_path_in_its_document(tmp_path):
    (tmp_path / "sea_notes.txt").write_text(PROSE)
    document = load(File(str(tmp_path / "sea_notes.txt")), Settings())
    assert (document.title, document.credit) == ("sea notes", "")


def test_content_counts_for_more_than_a_name():
    assert read_bytes(docx(paragraph(PROSE)), "upload").text == PROSE
    assert read(f"# Tides\n\nA **tide** is slow. {PROSE}", "").text == f"A tide is slow. {PROSE}"
    assert read(f"<!DOCTYPE html><p>{PROSE}</p>", "page.txt").text == PROSE


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.txt", "empty"),
        (b" \n\t", "a.txt", "empty"),
        (b"12 34\n56", "a.txt", "no text"),
        (bytes(range(256)), "a.txt", "not text"),
        (b"\x89PNG\r\n\x1a\n\0\0", "", "OCR"),
        (b"\xd0\xcf\x11\xe0\0\0", "a.doc", r"\.docx"),
        (b"\xd0\xcf\x11\xe0\0\0", "a.docx", "password-protected"),
        (b"{\\rtf1 Tides}", "a.txt", r"\.docx"),
        (archive({"ppt/presentation.xml": ""}), "talk", "export them as PDF"),
        (archive({"a.txt": PROSE}), "a.zip", "unpack"),
        (b"%PDF-1.4 and no more", "a.pdf", "damaged"),
        (b"%PD", "a.pdf", "damaged"),
        (b"PK\x03\x04 and no more", "a.docx", "damaged"),
        (b"<html><body>Please log in to get the file.</body></html>", "a.pdf", r"no real \.pdf"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause_named(data, name, cause):
    with pytest.raises(SourceError, match=cause):
        read_bytes(data, name)


def test_sources_that_are_not_there(tmp_path):
    for source, cause in [
        (File(str(tmp_path / "a.txt")), "no such file"),
        (File(str(tmp_path)), "folder"),
        (File("x" * 5000), "can't be read"),
        (Sample("../../x"), "science, history, computing"),
    ]:
        with pytest.raises(SourceError, match=cause):
            load(source, Settings())


@pytest.mark.parametrize(
    "text",
    [
        "Die Gezeiten sind Bewegungen des Meeres, die durch die Anziehung des Mondes entstehen.",
        "La marée est la variation de la hauteur du niveau des mers, causée par la Lune et le Soleil.",
        "La marea es el cambio periódico del nivel del mar producido por la fuerza de la Luna.",
        "Het getij is de beweging van de zee die door de maan en de zon wordt veroorzaakt.",
        "Прилив вызывается притяжением Луны и Солнца.",
        "潮汐是海水在月球引力下的涨落。",
    ],
)
def test_other_languages_are_refused(text):
    with pytest.raises(SourceError, match="English"):
        read(text)


def test_terse_technical_notes_are_english():
    assert read(
        "Tachycardia: rapid heart rate\nDyspnoea: laboured breathing\nEpistaxis: nasal bleeding"
    ).blocks


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(SourceError, match="100 MB"):
        load(File(str(tmp_path / "a.txt")), Settings())


def test_too_many_words_are_refused():
    with pytest.raises(SourceError, match="2,000,000 words"):
        read("ebb " * (limits.WORDS + 1))


def test_an_archive_is_measured_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 5000)
    with pytest.raises(SourceError, match="unpacks to over"):
        read_bytes(epub(f"<body><p>{PROSE}</p></body>", extra={"padding": "x" * 5000}), "a.epub")


def test_reading_plain_text_imports_nothing_heavy():
    script = (
        "import sys; from tutorbot.sources.loading import read_bytes;"
        f"read_bytes({PROSE.encode()!r}, 'a.txt');"
        "print({'spacy', 'httpx', 'trafilatura', 'selectolax', 'wordfreq', 'pypdfium2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
