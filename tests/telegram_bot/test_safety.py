import asyncio
import logging
import os
import socket
import time

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select

from tests.support.front_ends import eventually
from tests.support.hosted import USER, Hosted
from tests.support.learners import AtTutor
from tests.support.telegram import TOKEN, Markup, Refused
from tests.support.wikipedia import WikipediaServer
from tutorbot.dialogue.replies import Group, Notice, Report, Row
from tutorbot.errors import SourceError
from tutorbot.settings import load_settings
from tutorbot.store import tables
from tutorbot_telegram import logs, rendering
from tutorbot_telegram.workers import Workers


async def test_a_stranger_is_told_their_id_and_nothing_is_kept(caplog):
    caplog.set_level(logging.INFO, "tutorbot_telegram")
    async with Hosted(contact="the library desk") as hosted:
        assert "your id, 77, to the library desk" in await hosted.person(77).type("/learn sample:science")
        assert "add that id to telegram.allowed_users" in caplog.text
        assert "closed or full" in await hosted.person(78).type("/start guessed")
        with hosted.tutor.database.reading() as db:
            assert db.execute(select(tables.learners)).all() == []


async def test_groups_and_malformed_updates_are_passed_over():
    async with Hosted(open_to_all=True) as hosted:
        hosted.api.say(USER, "/start", chat_type="group")
        hosted.api.push(poll_answer={"poll_id": "1", "option_ids": [], "option_persistent_ids": []})
        await hosted.settle()
        assert hosted.api.shown(USER) == hosted.api.shown(-USER) == []


async def test_an_open_bot_still_has_quotas():
    async with Hosted(open_to_all=True, sources_per_day=1) as hosted:
        await hosted.person(77).type("Anything")
        assert "today's 1 texts" in await hosted.person(77).type("sample:science")
        assert "Pre-test" in await hosted.person(78).type("sample:science")


async def test_chat_reaches_neither_files_nor_the_local_network(tmp_path):
    (tmp_path / "notes.txt").write_text("The zeolite is a secret mineral of this machine. " * 40)
    with WikipediaServer() as local:
        page = local.add_page("/private", "<p>The zeolite is a secret mineral of this machine.</p>")
        async with Hosted() as hosted:
            for source in (tmp_path / "notes.txt", (tmp_path / "notes.txt").as_uri(), page):
                assert "⚠️" in await hosted.person().type(f"/learn {source}")
            with hosted.tutor.database.reading() as db:
                assert db.execute(select(tables.documents)).all() == []
        assert local.requests == []


async def test_telegrams_bad_moments_lose_nothing(database_url):
    async with Hosted(rate_limit=True) as hosted:
        person = hosted.person()
        AtTutor(hosted.tutor, person.learner).begin()
        hosted.api.faults += [
            ("getUpdates", Refused("Conflict: terminated by other getUpdates request", 409, expected=True)),
            ("getUpdates", Refused("Bad Gateway", 502, expected=True)),
            ("sendMessage", Refused("Too Many Requests: retry after 1", 429, expected=True, retry_after=1)),
            ("sendMessage", Refused("Internal Server Error", 500, expected=True)),
            ("sendMessage", TimeoutError()),
        ]
        assert "Pre-test 2/6" in await person.type("basalt")
        hosted.api.blocked.add(USER)
        assert await person.type("cobalt") == ""
        hosted.api.blocked.clear()
        assert "Pre-test 3/6" in await person.type("/resume")


async def test_a_webhook_needs_its_secret_and_takes_an_update_once():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    async with (
        Hosted(webhook_url="https://example.org/hook", webhook_port=port) as hosted,
        httpx.AsyncClient() as client,
    ):
        await eventually(lambda: hosted.api.webhook)
        update = {"update_id": 5, "message": hosted.api.message(USER, text="/start")}

        async def post(secret, body):
            headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
            return (
                await client.post(f"http://127.0.0.1:{port}/hook", json=body, headers=headers)
            ).status_code

        secret = hosted.api.webhook[1]
        assert [await post("guess", update), await post(secret, []), await post(secret, update)] == [
            403,
            400,
            200,
        ]
        assert await post(secret, update) == 200
        await hosted.settle()
        assert len(hosted.api.shown(USER)) == 1


def hang(_):
    time.sleep(60)


def crash(_):
    os.abort()


async def test_a_reader_that_hangs_or_crashes_costs_only_its_worker():
    workers = Workers(load_settings())
    hung, crashed = await asyncio.gather(workers.run(hang, 1), workers.run(crash, 60), return_exceptions=True)
    assert isinstance(hung, SourceError)
    assert "took over 1 seconds" in str(hung)
    assert "broke the reader" in str(crashed)
    assert "Tutor" in await workers.run(repr, 60)
    workers.close()


def test_the_token_is_kept_out_of_tracebacks():
    with pytest.raises(ValueError, match="bot") as raised:
        raise ValueError(f"/bot{TOKEN}/ and /bot{TOKEN.replace(':', '%3A')}/")
    record = logging.LogRecord(
        "x", logging.ERROR, "", 0, "at %s", (TOKEN,), (raised.type, raised.value, raised.tb)
    )
    assert TOKEN.partition(":")[2] not in logs.Redacting(TOKEN).format(record)


@given(st.text("<b>&amp;/😀 x\n", min_size=1), st.integers(1, 900), st.integers(0, 130))
def test_any_text_arrives_as_text_in_messages_that_fit(text, times, rows):
    report = Report("T", (text * times,), (), groups=(Group("G", (Row(1, text, text),) * rows),))
    parts = [Markup(message).text for message in rendering.messages([Notice(text)], report, "bot")]
    assert all(len(part.encode("utf-16-le")) <= 2 * 4096 for part in parts)
    assert "".join("".join(parts).split()) == "".join(
        f"{text}T{text * times}G{f'1.{text}{text}' * rows}".split()
    )
