import pytest

from tests.support.documents import PROSE, marked, read, texts


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("A [[Tidal bore|bore]] is a [[waves/wave#Kinds]].![[bore.png]]", ["A bore is a wave."]),
        ("The ==ebb== is ~~fast~~ *slow*.[^1] %%check%% ^a1b2c3\n\n[^1]: A note.", ["The ebb is slow."]),
        ("> [!tip]- Remember\n> The sea is salty.", ["The sea is salty."]),
        ("- [x] Read the chart. #todo\n\n#sea #tides", ["Read the chart."]),
        (
            "```python\n# $a$ %% b\nebb = 1\n```\n\nUse `$HOME` and `a[1]` or `$PATH`.",
            ["Use $HOME and a[1] or $PATH."],
        ),
        ("The area is $\\pi r^2$, or $\\frac{1}{2} b h$ for $x_i$.", ["The area is πr², or 1/2 b h for xᵢ."]),
        ("It is flat. We get $\\int_a^b f$ from it. It is wide.", ["It is flat. It is wide."]),
        ("It is flat.\n\n$$\na = b\n$$\n\nIt is wide.", ["It is flat.", "It is wide."]),
        ("A chart costs $5, and a map costs $10.", ["A chart costs $5, and a map costs $10."]),
        ("| a | b | c |\n|---|---|---|\n| 1 | high | 3 |", []),
        ('<div markdown="1">\nThe **ebb**{: .term} is slow.\n</div>', ["The ebb is slow."]),
        ("H<sub>2</sub>O is wet.{% include note.html %}<!-- hidden -->", ["H₂O is wet."]),
        ("The sea rises\nand falls.\nIt is never still.", ["The sea rises and falls. It is never still."]),
        ("The Moon pulls\nThe Sun pulls less", ["The Moon pulls", "The Sun pulls less"]),
    ],
)
def test_only_the_text_is_kept(written, kept):
    assert texts(read(f"{PROSE}\n\n{written}\n", "a.md")) == [PROSE, *kept]


def test_bold_and_links_keep_their_places_through_the_clean_up():
    document = read(
        "The Moon.[1] A **spring tide**[2] meets the [[coast]], a ==*big* [bay](u)== too.", "a.md"
    )
    assert marked(document, "bold") == ["spring tide", "big bay"]
    assert marked(document, "links") == ["coast", "bay"]


@pytest.mark.parametrize(
    ("opening", "title"),
    [
        ('---\ntitle: "On Tides"\ntags: [sea]\n---\n', "On Tides"),
        ("---\ntags: [sea]\n---\n# Tides\n", "Tides"),
        ("", "my notes"),
    ],
)
def test_the_title(opening, title):
    document = read(f"{opening}{PROSE}\n\n## Causes\n{PROSE}", "my notes.md")
    assert document.title == title
    assert [(block.text, block.level) for block in document.blocks] == [(PROSE, 0), ("Causes", 2), (PROSE, 0)]


def test_text_between_two_rules_is_not_front_matter():
    assert PROSE in read(f"---\n\n{PROSE}\n\n---\n\nIt is so.", "a.md").text
