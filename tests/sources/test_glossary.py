import pytest

from tests.support.documents import PROSE, marked, read, texts

ENTRIES = {
    "Ebb": "the falling of the tide",
    "Neap tide": "a tide of small range",
    "Bore": "a wave that runs up a river",
}
LINES = [f"{term}: {definition}" for term, definition in ENTRIES.items()]


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.txt", "{}: {}\n"),
        ("a.txt", "{} - {}\n\n"),
        ("a.txt", "1. {} – {}\n"),
        ("a.txt", "{} = {}\n"),
        ("a.tsv", "{}\t{}\n"),
        ("a.md", "**{}:** {}\n"),
        ("a.md", "- **{}** — {}\n"),
        ("a.md", "{}::{}\n"),
        ("a.md", "{}\n: {}\n\n"),
        ("a.html", "<dl><dt>{}</dt><dd>{}</dd></dl>"),
    ],
)
def test_glossaries_as_people_write_them(name, form):
    document = read("".join(form.format(*entry) for entry in ENTRIES.items()), name)
    assert texts(document, "definition") == LINES
    assert marked(document, "bold") == list(ENTRIES)


def test_a_table_of_two_columns():
    rows = "".join(f"| {term} | {definition} |\n" for term, definition in ENTRIES.items())
    assert texts(read(f"| Term | What it means |\n|---|---|\n{rows}", "a.md")) == LINES


@pytest.mark.parametrize("before", ["", f"{PROSE}\n\n"])
def test_terms_on_lines_of_their_own(before):
    stacked = "".join(f"{term}\n{definition}\n\n" for term, definition in ENTRIES.items())
    assert texts(read(f"{before}Key terms\n\n{stacked}"), "definition") == LINES


def test_two_terms_with_one_definition_are_left_out_and_reported():
    document = read("\n".join([*LINES, "Reflux: The falling of a tide."]))
    assert texts(document) == LINES[1:]
    assert document.notes == ("Ebb and Reflux have the same definition, so they were left out.",)


@pytest.mark.parametrize(
    "text",
    [
        f"{PROSE}\n\nCaveat: the wind matters too.\n\n{PROSE}",
        "Note: bring a chart\nExample: the Bay of Fundy\nStep 1: read the table",
        "Ann: the tide is out\nBob: so it is\n" * 3,
        "1687: Newton explains tides\n1775: Laplace adds motion\n1872: Kelvin builds a machine",
    ],
)
def test_other_lines_with_colons_define_nothing(text):
    assert not texts(read(text), "definition")
