import asyncio
import json
from importlib.resources import files

import pytest
from sqlalchemy import select

from tests.support.front_ends import eventually
from tests.support.hosted import USER, Hosted
from tests.support.learners import AtTutor
from tests.support.telegram import Refused
from tests.support.wikipedia import WikipediaServer
from tutorbot.dialogue.events import Verb
from tutorbot.dialogue.replies import Phase
from tutorbot.store import tables
from tutorbot_telegram import bot, desk

SAMPLE = (files("tutorbot.sources.samples") / "science.md").read_text()


@pytest.fixture
async def hosted():
    async with Hosted() as hosted:
        yield hosted


@pytest.fixture
async def person(hosted):
    """At the first question of a lesson on made-up material."""
    person = hosted.person()
    person.at_tutor = AtTutor(hosted.tutor, person.learner).begin()
    await person.type("/resume")
    return person


def typed_answers(hosted):
    with hosted.tutor.database.reading() as db:
        return list(db.scalars(select(tables.answers.c.typed).order_by(tables.answers.c.id)))


async def test_start_offers_the_samples_and_the_menu_is_set(hosted):
    person = hosted.person()
    await person.type("/start@example_tutor_bot")
    assert "Pre-test 1/6" in await person.tap("How a Computer Runs a Program")
    assert any(p.get("text") == "Reading…" for _, p in hosted.api.calls)
    assert {"start", "learn", "practice", "resume", "stop", "flag", "help", "forget"} <= set(
        hosted.api.commands
    )
    assert "/forget" in await person.type("/help")


async def test_a_topic_offers_its_meanings(monkeypatch):
    with WikipediaServer() as wikipedia:
        monkeypatch.setenv("TUTORBOT_WIKIPEDIA__URL", wikipedia.url)
        wikipedia.add_disambiguation("Plate", ["Plate (geology)", "Plate (dish)"])
        wikipedia.add_article("Plate (geology)", SAMPLE.replace("*", "").partition("\n")[2])
        async with Hosted() as hosted:
            await hosted.person().type("Plate")
            assert "Pre-test 1/6" in await hosted.person().tap("Plate (geology)")


@pytest.mark.parametrize("name", ["notes.MD", None])
async def test_a_file_starts_a_lesson(hosted, name):
    assert "Pre-test 1/6" in await hosted.person().do(
        lambda: hosted.api.upload(USER, name, SAMPLE.encode("utf-16"))
    )


async def test_practice_asked_for_first_holds_for_the_file_that_follows(hosted):
    await hosted.person().type("/practice")
    assert "Practice 1/12" in await hosted.person().do(
        lambda: hosted.api.upload(USER, "a.md", SAMPLE.encode())
    )


async def test_a_file_over_the_limit_is_refused(hosted):
    assert "20 MB" in await hosted.person().do(lambda: hosted.api.upload(USER, "a.txt", bytes(21 * 2**20)))


async def test_a_paste_in_pieces_is_one_text(hosted, monkeypatch):
    monkeypatch.setattr(desk, "PASTE_QUIET_SECONDS", 0.5)
    words = SAMPLE.split(" ")
    for start in range(0, len(words), 550):
        hosted.api.say(USER, " ".join(words[start : start + 550]))
        await asyncio.sleep(0.05)
    await hosted.settle()
    assert [message.text.count("Pre-test 1/6") for message in hosted.api.shown(USER)] == [1]
    with hosted.tutor.database.reading() as db:
        assert SAMPLE.split()[-1] in db.scalar(select(tables.documents.c.content))


async def test_scrolling_up_in_the_post_test_shows_no_answers(person):
    for _ in range(6):
        await person.type("?")
    canvas = person.last.id
    await person.tap("Next")
    assert person.last.id == canvas
    await person.type("/stats"), await person.type("/resume")
    while "Next" in person.last.buttons:
        await person.tap("Next")
    canvas = person.last.id
    while "Start the post-test" not in person.last.buttons:
        await person.type(person.at_tutor.key[person.at_tutor.send(None).screen.prompt])
        assert person.last.id == canvas
    assert "Post-test 1/12" in await person.tap("Start the post-test")
    assert not [answer for answer in person.at_tutor.key.values() if answer in person.scrollback]


async def test_a_file_in_mid_lesson_asks_first(person, hosted):
    assert "Put it aside" in await person.do(lambda: hosted.api.upload(USER, "a.md", SAMPLE.encode()))
    assert "Crate number" in await person.tap("Carry on")
    await person.do(lambda: hosted.api.upload(USER, "a.md", SAMPLE.encode()))
    assert "Crate number" not in await person.tap("Start the new one")


@pytest.mark.parametrize(
    "content",
    [
        {"voice": {"file_id": "v", "file_unique_id": "v", "duration": 1}},
        {"photo": [{"file_id": "p", "file_unique_id": "p", "width": 1, "height": 1}]},
        {"dice": {"emoji": "🎲", "value": 3}},
    ],
)
async def test_other_messages_get_a_reply_and_the_question_again(person, hosted, content):
    shown = await person.do(lambda: hosted.api.push(message=hosted.api.message(USER, **content)))
    assert "but not that" in shown
    assert "Pre-test 1/6" in shown


async def test_edits_double_taps_and_repeats_never_score_twice(person, hosted):
    api, first = hosted.api, person.last
    await person.do(lambda: [api.tap(USER, first.id, first.buttons["Don't know"]) for _ in range(2)])
    update = api.say(USER, "basalt")
    await hosted.settle()
    await person.do(lambda: api.push(**update))
    assert "Editing" in await person.do(
        lambda: api.push(edited_message={**update["message"], "text": "cobalt"})
    )
    await person.do(
        lambda: [api.tap(USER, first.id, data) for data in (first.buttons["Flag"], "nonsense", "1:1:x:")]
    )
    assert typed_answers(hosted) == ["?", "basalt"]
    assert len(api.toasts) == 4


async def test_a_message_sent_before_its_question_is_not_counted(person, hosted):
    await hosted.stop()
    hosted.api.say(USER, "basalt"), hosted.api.say(USER, "hello?")
    await hosted.restart(), await hosted.settle()
    assert typed_answers(hosted) == ["basalt"]
    assert "wasn't counted" in person.last.text


async def test_a_question_is_flagged_from_the_report(person):
    person.at_tutor.go_until()
    assert "█" in await person.type("/resume 1")
    await person.press(Verb.FLAG, "3")
    assert "Before 0/5" in person.shown


async def test_an_export_comes_as_a_file(person, hosted):
    person.at_tutor.go_until()
    await person.type("/export"), await person.tap("Anki deck (.apkg)")
    assert [message.file[0] for message in hosted.api.shown(USER) if message.file] == ["crates.apkg"]


async def test_forget_confirms_and_leaves_no_trace(person, hosted):
    await person.type("my secret"), await person.type("/forget")
    assert "erased" in await person.tap("Erase everything")
    with hosted.tutor.database.reading() as db:
        kept = json.dumps(
            [list(row) for table in tables.metadata.sorted_tables for row in db.execute(select(table))]
        )
    assert "secret" not in kept
    assert f"telegram:{USER}" not in kept


async def test_a_reminder_comes_once_and_a_block_ends_them(clock, monkeypatch):
    monkeypatch.setattr(bot, "REMINDER_SECONDS", 0.02)
    async with Hosted(clock=clock) as hosted:
        person = hosted.person()
        AtTutor(hosted.tutor, person.learner).begin().go_until()
        await person.type("/remind")
        clock.skip(days=2)
        await eventually(lambda: "12 questions are due" in person.last.text)
        await hosted.restart()
        assert f"{Phase.REVIEW} 1/12" in await person.tap("Review now")
        assert person.scrollback.count("are due") == 1
        hosted.api.blocked.add(USER)
        clock.skip(days=1)
        with hosted.tutor.database.reading() as db:
            await eventually(lambda: not db.scalar(select(tables.learners.c.wants_reminders)))


async def test_an_answer_resent_while_the_next_question_is_held_up_counts_once(person, hosted):
    hosted.api.faults.append(("sendMessage", Refused("Too Many Requests", 429, expected=True, retry_after=2)))
    hosted.api.say(USER, "basalt")
    await eventually(lambda: not hosted.api.faults)
    await person.type("basalt")
    assert typed_answers(hosted) == ["basalt"]


async def test_a_file_that_telegram_refuses_holds_up_nothing(person, hosted):
    hosted.api.faults += [
        ("sendDocument", Refused("Request Entity Too Large", 413, expected=True)) for _ in range(9)
    ]
    assert "50 MB" in await person.type("/mydata")


async def test_a_report_is_not_sent_again_under_every_remark(hosted, person):
    person.at_tutor.go_until()
    assert "Gain:" in await person.type("/resume 1")
    assert "Gain:" not in await person.type("/help")
