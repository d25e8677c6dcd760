"""Decks are imported by Anki's own library."""

import tempfile
from dataclasses import replace

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from selectolax.lexbor import LexborHTMLParser

from tutorbot.exports.formats import Format, export
from tutorbot.exports.quiz import Quiz


@pytest.fixture
def collection(tmp_path):
    collection = Collection(str(tmp_path / "learner.anki2"))
    yield collection
    collection.close()


@pytest.fixture
def add(collection, tmp_path):
    def add(quiz):
        path = tmp_path / "deck.apkg"
        path.write_bytes(export(quiz, Format.APKG))
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(path)))
        return [collection.get_card(card) for card in collection.find_cards("", order="c.due")]

    return add


def shown(side):
    return LexborHTMLParser(side).body.text().strip()


def test_each_question_is_one_card_with_every_blank_hidden(add, collection, quiz):
    cards = add(quiz)
    assert [shown(card.question()) for card in cards] == [
        question.prompt.replace("_____", "[...]") for question in quiz.questions
    ]
    assert shown(cards[0].answer()) == f"{quiz.questions[0].sentence}\nSource: {quiz.credit}"
    assert {collection.decks.name(card.did) for card in cards} == {"Bread"}


def test_a_second_import_adds_only_new_questions_and_keeps_progress(add, collection, quiz, ask):
    first = add(quiz)
    collection.sched.set_due_date([first[0].id], "5")
    assert {card.id for card in add(quiz)} == {card.id for card in first}
    longer = [ask("Rye makes a dense loaf.", "Rye"), *quiz.questions]
    assert len(add(replace(quiz, credit="Another credit", questions=longer))) == len(first) + 1
    assert collection.get_card(first[0].id).queue != first[0].queue


def test_awkward_text_stays_text_everywhere(add, collection, ask, awkward):
    questions = [ask(f"We write {awkward} here.", awkward), ask(f"{awkward} is no yeast.", "yeast")]
    as_answer, as_prompt = add(Quiz(awkward, awkward, questions))
    assert shown(as_answer.question()) == "We write [...] here."
    assert shown(as_answer.answer()) == f"We write {awkward} here.\nSource: {awkward}"
    assert shown(as_prompt.question()) == f"{awkward} is no [...]."
    assert not as_prompt.question_av_tags()
    assert r"\(" not in as_prompt.question()
    assert len(collection.decks.all_names_and_ids(skip_empty_default=True)) == 1


def test_no_copy_is_left_in_the_temporary_folder(quiz, tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    export(quiz, Format.APKG)
    assert not list(folder.iterdir())
