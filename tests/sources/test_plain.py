import textwrap

import pytest

from tests.support.documents import PROSE, read, texts


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Salt melts ice.[3][note 2] Sand does not.[citation needed]", "Salt melts ice. Sand does not."),
        ("The charter[4][5] was sealed.[a] It held [6, 7].", "The charter was sealed. It held."),
        ("It is old.[8]:\u200a12–14\u200a It is long.", "It is old. It is long."),
        ("It is old.[8] The proof in [9] is short. It is long.", "It is old. It is long."),
        ("Ice is a \x1b[1;34mcold\x1b[0m so\u00adlid\u200b\x07.", "Ice is a cold solid."),
        ("The \x93floe\x94 of 2012\x9613.", "The “floe” of 2012–13."),
        ("The ﬂoe oﬀers 10³ m² of ice.", "The floe offers 10³ m² of ice."),
        ("Loess (/ˈloʊɛs/ (listen); from German) is silt.", "Loess (from German) is silt."),
        ("Loess (UK: /ˈloʊɪs/) is silt (https://example.org/a).", "Loess is silt."),
        (
            "Silt is fine. Read more at https://example.org/a. Sand is coarse.",
            "Silt is fine. Sand is coarse.",
        ),
        ("Salt &amp; sand<br>are <b>cheap</b>.", "Salt & sand are cheap."),
        ("Silt is fine. The caf\ufffd is shut. Sand is coarse.", "Silt is fine. Sand is coarse."),
        ("Energy is  m  c  2  {\\displaystyle mc^{2}}  at rest.", "Energy is mc² at rest."),
        ("The ratio \nd\ny\n/\nd\nx\ndy/dx\n is a slope.", "The ratio dy/dx is a slope."),
        (
            "The angle \n  \n    \n      θ\n    \n    {\\displaystyle \\theta }\n   is small.",
            "The angle θ is small.",
        ),
        (
            "It is flat. The sum \n∑\nx\n{\\displaystyle \\sum _{i}x}\n is large. It is wide.",
            "It is flat. It is wide.",
        ),
    ],
)
def test_debris_is_taken_out(written, kept):
    assert texts(read(f"{PROSE}\n\n{written}")) == [PROSE, kept]


@pytest.mark.parametrize(
    "text",
    [
        "The first item is b[0], the next is items[1], and the list [1, 2, 3] has three.",
        "Call print() with a value in the interval [0, 1] if a < b and c > d.",
        'She wrote that "[t]he tide [of the bay] turned" when [he] left.',
        "Tides were measured early (Meier & Post, 1969), e.g. in the U.S. at .5 m steps.",
        "The vowel /ə/ is the commonest in English.",
        "There is one cause: the pull of the Moon.",
        "Both pre- and post-war charts cost $5 or $10.",
    ],
)
def test_clean_prose_comes_through_as_it_is(text):
    assert texts(read(f"{PROSE}\n\n{text}")) == [PROSE, text]


@pytest.mark.parametrize("width", [40, 60, 72, 100])
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_wrapped_lines_are_joined(width, gap):
    paragraphs = [PROSE, f"Newton explained them. {PROSE} It is so.", PROSE]
    document = read(gap.join(textwrap.fill(paragraph, width) for paragraph in paragraphs))
    assert " ".join(texts(document)) == " ".join(paragraphs)
    assert all(text.endswith(".") for text in texts(document))


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("evapo-\nration", "evaporation"),
        ("thermo-\nhaline", "thermohaline"),
        ("with-\nout", "without"),
        ("T-\nshirt", "T-shirt"),
        ("well-\nknown", "well-known"),
        ("Anglo-\nSaxon", "Anglo-Saxon"),
        ("short-\nand long-term", "short- and long-term"),
        ("sens-\nor", "sensor"),
    ],
)
def test_split_words_are_rejoined_and_real_hyphens_stay(broken, whole):
    assert (
        whole
        in read(f"The word that ends this line of the text is {broken} and it goes\non to the next.").text
    )


def test_headings_items_and_the_title_are_told_by_their_shape():
    document = read(f"Tides\n\n{PROSE}\n\nSpring tides\n{PROSE}\n\n== Kinds ==\n- Neap tides\n2) Ebb")
    assert document.title == "Tides"
    assert texts(document, "heading") == ["Spring tides", "Kinds"]
    assert texts(document, "item") == ["Neap tides", "Ebb"]


def test_notes_with_a_line_each_are_not_run_together():
    lines = ["The Moon pulls on the near side of the sea", "The Sun adds a smaller pull of its own"] * 3
    assert texts(read("\n".join(lines))) == lines


def test_a_copied_wikipedia_page_loses_its_furniture():
    sidebar = "\n".join(["Oceans", "Waves", "Currents", "Sea level", "Swell", "Lord Kelvin (K)", "Surf"])
    document = read(
        f"512,\nRiptide,\nFrom Wikipedia, the free encyclopedia\n{sidebar}\n\nA rip tide is fast. {PROSE}\n\n"
        f"Causes[edit]\nMain article: Gravity\n{PROSE}\n\nSee also\nTidal bore\nTide mill\n\n"
        "References\nLee, A. (1990). Seas. Harbour Press.\n\n"
        "External links\nTide tables\n{'Period': '12 h'}"
    )
    assert document.title == "Rip tide"
    assert texts(document) == [f"A rip tide is fast. {PROSE}", "Causes", PROSE]


@pytest.mark.parametrize(
    "heading", ["Notes", "References", "Sources", "Index", "Copyright", "Problems", "Contents"]
)
def test_a_section_is_not_dropped_for_its_name_alone(heading):
    notes = ["A reference must be bound when it is made", "It can never be null"]
    assert texts(read(f"{PROSE}\n\n{heading}\n- {notes[0]}\n- {notes[1]}"), "item") == notes


def test_the_wrong_choices_of_a_quiz_are_not_taught():
    document = read(
        f"{PROSE}\n\n{PROSE}\n\n## Review Questions\nWhat causes tides?\na) The wind causes them."
    )
    assert texts(document) == [PROSE, PROSE]


def test_a_gutenberg_book_loses_its_licence_contents_and_index():
    body = "\n\n".join([textwrap.fill(PROSE, 70)] * 6)
    document = read(
        "The Project Gutenberg eBook of Tides\n\nTitle: On Tides\n\n"
        "*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***\n\nProduced by A. Reader\n\n"
        "CONTENTS.\n\nCHAPTER I. THE MOON\n\nCHAPTER II. THE SUN\n\n"
        f"CHAPTER I.\n\nTHE MOON\n\n{body}\n\n[Illustration: A harbour.]\n\n"
        f"CHAPTER II.\n\nTHE SUN\n\nIt is _very_ far--and large.\n\n{body}\n\n"
        "INDEX.\n\nEbb, 12.\n\nMoon, 3.\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***\n\nThis licence is long."
    )
    assert document.title == "On Tides"
    assert texts(document, "heading") == ["CHAPTER I THE MOON", "CHAPTER II THE SUN"]
    assert set(texts(document, "paragraph")) == {PROSE, "It is very far—and large."}
    assert not texts(document, "item")


def test_double_spaced_lines_are_joined():
    assert texts(read("\n\n".join(textwrap.wrap(PROSE, 60) * 2))) == [PROSE, PROSE]


def test_a_title_is_not_split_by_a_later_phrase_with_the_same_letters():
    assert read(f"Along\n\nAlong is a town on a long river. {PROSE}").title == "Along"
