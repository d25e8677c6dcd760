import pytest

from tests.support.documents import PICTURE, PROSE, column, line, marked, pdf, texts
from tutorbot.errors import SourceError
from tutorbot.sources.loading import read_bytes

STORY = (
    f"{PROSE} Twice a month the Sun and the Moon pull in one line, and the range is then at its greatest. "
    "A week later they pull at right angles, and the sea hardly moves. The shape of a coast matters too."
)


def read(*pages):
    return read_bytes(pdf(*pages), "a.pdf")


def two_columns():
    left, right = column(STORY, width=45), column(STORY, x=320, y=100 - 12 * 6, width=45)
    return left[:6], right[6:]


@pytest.mark.parametrize("stored", ["left first", "right first", "row by row"])
def test_columns_are_read_in_order_however_they_are_stored(stored):
    left, right = two_columns()
    rows = [piece for pair in zip(left, [*right, "", ""], strict=False) for piece in pair] + right[6:]
    body = {"left first": left + right, "right first": right + left, "row by row": rows}[stored]
    document = read([line("How the Moon and the Sun Move the Sea", 150, 60, 18), *body])
    assert document.title == "How the Moon and the Sun Move the Sea"
    assert texts(document) == [STORY]


def test_a_sentence_runs_on_past_footnotes_running_heads_and_a_figure():
    def page(number, *body):
        return [line(f"A Book of Tides {number}", y=40), *body, line(str(number), 300, 760)]

    note = line("^1^ The Sun is much farther away than the Moon.", y=700, size=8)
    figure = [line("High water", 250, 70), line("Figure 2: The range of the tide.", 200, 90)]
    first = column(STORY.replace("gravity.", "gravity.^1^"), width=70)
    rest = column(STORY.replace("gravity.", "gravity.^1^"), y=100, width=70)
    document = read(page(1, *first[:4], note), page(2, *figure, *rest[4:]), page(3, *column(PROSE)))
    assert [(block.text, block.page) for block in document.blocks] == [(STORY, 1), (PROSE, 3)]


def test_headings_bold_items_and_code():
    document = read(
        [
            line("Chapter 1", y=60, size=18),
            line("The Moon", y=90, size=22),
            *column(PROSE, y=130),
            line("1.1 Kinds of tide", y=200, font="bold"),
            line("• A neap tide is small", y=220),
            line("• A spring tide is large", y=232),
            line("height = tide(now) + 1", y=260, font="code"),
            line("The ebb is the fall of the tide.", y=290, font="bold"),
            line("The bay holds 10^9^ m^3^ of water.", y=320),
        ]
    )
    assert texts(document, "heading") == ["Chapter 1 The Moon", "1.1 Kinds of tide"]
    assert texts(document, "item") == ["A neap tide is small", "A spring tide is large"]
    assert texts(document, "paragraph")[-1] == "The bay holds 10⁹ m³ of water."
    assert marked(document, "bold") == ["The ebb is the fall of the tide."]
    assert "height" not in document.text


def test_split_words_are_rejoined():
    text = "The sea loses water by evapo-\nration, which is slow and well-\nknown."
    assert read(column(text)).text.endswith("by evaporation, which is slow and well-known.")


def test_glossary_lines_stay_apart_though_they_are_equally_long():
    lines = [
        "Ebb: the falling of the tide after high water",
        "Flood: the rising of the tide after low water",
        "Bore: a steep wave that runs up a wide river",
    ]
    assert texts(read(column("\n".join(lines))), "definition") == lines


def test_double_spaced_text_keeps_its_paragraphs():
    lines = [column(STORY, y=100 + 12 * index, width=80)[index] for index in range(6)]
    assert texts(read(lines + column(STORY, y=172, width=80)[6:])) == [STORY]


def test_a_scan_is_named_as_one():
    with pytest.raises(SourceError, match="scanned"):
        read([PICTURE, line("Scanned by the library")], [PICTURE])


def test_the_learner_is_told_of_scanned_pages():
    assert "2 of the 3 pages" in read(column(PROSE), [PICTURE], [PICTURE]).notes[0]


def test_a_password_is_named_as_the_cause():
    lock = (
        f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<01> <01>]"
    )
    with pytest.raises(SourceError, match="password"):
        read_bytes(pdf(column(PROSE), trailer=lock), "a.pdf")


def test_a_recognised_scan_is_read_though_its_type_sizes_waver():
    lines = [column(STORY, y=100 + 1.2 * n * (n == 2), size=10 - (n == 2))[n] for n in range(5)]
    assert texts(read([PICTURE, "3 Tr\n", *lines, *column(STORY)[5:]])) == [STORY]


def test_slides_that_are_built_up_give_each_point_once():
    points = [
        line(f"• {text}", y=200 + 40 * n, size=24) for n, text in enumerate(["Tides rise", "Tides fall"])
    ]
    title = line("The Sea", size=40)
    others = [
        [line(f"Slide {word}", size=40), line(f"• {word} it is", y=200, size=24)] for word in "ABCDEFGHI"
    ]
    document = read([title, points[0]], [title, *points], [title, *points], *others)
    assert texts(document)[:4] == ["Tides rise", "Tides fall", "Slide A", "A it is"]


def test_a_run_in_heading_is_set_off_from_its_sentence():
    opening = "BT 72 692 Td /bold 10 Tf (Springs ) Tj /roman 10 Tf (Twice a month it is high.) Tj ET\n"
    assert read([opening]).text == "Springs: Twice a month it is high."
