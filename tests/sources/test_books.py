import pytest

from tests.support.documents import PROSE, docx, epub, marked, paragraph, run, texts
from tutorbot.errors import SourceError
from tutorbot.sources.loading import read_bytes


def test_a_word_file_keeps_headings_and_bold_but_not_code():
    document = read_bytes(
        docx(
            paragraph(PROSE),
            paragraph("Causes", style="Heading2"),
            paragraph("The ", run("ebb", bold=True), run(" tide ", bold=True), "is slow."),
            paragraph("tide = 1", style="SourceCode"),
            paragraph(run("Effects", bold=True)),
            paragraph("Harbours run dry."),
        ),
        "a.docx",
    )
    assert texts(document) == [PROSE, "Causes", "The ebb tide is slow.", "Effects", "Harbours run dry."]
    assert texts(document, "heading") == ["Causes", "Effects"]
    assert marked(document, "bold") == ["ebb tide"]


def test_an_equation_leaves_no_gap_in_a_sentence():
    flat = "<m:oMath><m:r><m:t>h=2</m:t></m:r></m:oMath>"
    stacked = "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num></m:f></m:oMath>"
    data = docx(paragraph("The height is ", flat, " at noon. The mean is ", stacked, " of that."))
    assert read_bytes(data, "a.docx").text == "The height is h=2 at noon."


def test_an_ebook_is_read_in_order_without_its_apparatus():
    document = read_bytes(
        epub(
            '<body><section epub:type="imprint"><p>This book was made by volunteers.</p></section></body>',
            f"<body><hgroup><h2>I</h2><p>The Moon</p></hgroup><p><a id='p1'/>{PROSE}</p></body>",
            '<body><h2>The Sun</h2><p>It is <b>far</b>.<a epub:type="noteref" href="#n">1</a></p></body>',
            '<body epub:type="backmatter colophon"><p>The type is Caslon.</p></body>',
        ),
        "a.epub",
    )
    assert document.title == "Tides"
    assert texts(document) == ["I: The Moon", PROSE, "The Sun", "It is far."]
    assert marked(document, "bold") == ["far"]


def test_only_encrypted_chapters_mean_drm():
    def locking(path):
        listing = f'<encryption><CipherReference URI="{path}"/></encryption>'
        return epub(f"<body><p>{PROSE}</p></body>", extra={"META-INF/encryption.xml": listing})

    assert read_bytes(locking("book/font.otf"), "a.epub").text == PROSE
    with pytest.raises(SourceError, match="DRM"):
        read_bytes(locking("book/part%200.xhtml"), "a.epub")
