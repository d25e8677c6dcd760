from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from tutorbot.exports.formats import Format, export
from tutorbot.exports.quiz import Quiz


def page(quiz):
    return LexborHTMLParser(export(quiz, Format.HTML).decode())


def texts(node, selector):
    return [found.text() for found in node.css(selector)]


def test_two_forms_then_a_key_for_both(quiz):
    a, b = quiz.questions[:2], quiz.questions[2:]
    first, second, key = sheets = page(replace(quiz, forms=(a, b))).css("section")
    assert [texts(sheet, "header p") for sheet in sheets] == [["Form A"], ["Form B"], ["Answer key"]]
    assert texts(first, "li") == [question.prompt for question in a]
    assert texts(second, "li") == [question.prompt for question in b]
    assert texts(key, "li") == ["yeast", "carbon dioxide (also: CO₂)", "gluten", "baker’s dozen"]
    assert all(quiz.credit in sheet.text() for sheet in sheets)


def test_without_forms_there_is_one_sheet_of_questions(quiz):
    sheet, _ = page(quiz).css("section")
    assert len(texts(sheet, "li")) == 4
    assert texts(sheet, "h1") == ["Bread"]


@pytest.mark.parametrize("link", ["Carbon_dioxide", "Carbon%20dioxide"])
def test_a_title_or_source_that_shows_an_answer_is_only_on_the_key(quiz, link):
    worksheet = page(replace(quiz, title="All About Yeasts", credit=f"https://example.org/{link}"))
    sheet, key = worksheet.css("section")
    assert texts(worksheet, "title") == texts(sheet, "h1") == ["Worksheet"]
    assert link not in sheet.text()
    assert "All About Yeasts" in key.text()
    assert link in key.text()


def test_awkward_text_stays_text_everywhere(ask, awkward):
    questions = [
        ask(f"We write {awkward} here.", awkward),
        ask(f"{awkward} is no yeast.", "yeast", (awkward,)),
    ]
    worksheet = page(Quiz(awkward, awkward, questions))
    sheet, key = worksheet.css("section")
    assert texts(sheet, "li") == [question.prompt for question in questions]
    assert texts(key, "h1, li, footer") == [
        awkward,
        awkward,
        f"yeast (also: {awkward})",
        f"Source: {awkward}",
    ]
    assert not worksheet.css("script")
