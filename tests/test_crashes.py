import subprocess
from random import Random

from tests.support.crashes import COMMAND, bot_environment, kill_bot, kill_chat
from tests.support.telegram import TOKEN, BotApiServer
from tutorbot.tutor.tutor import Tutor


def test_a_killed_chat_resumes_at_the_same_question(database_url):
    with Tutor() as tutor:
        kill_chat(tutor, 3, Random(0))


def test_a_killed_bot_loses_no_answer_and_counts_none_twice(database_url):
    with Tutor() as tutor:
        kill_bot(tutor, 3, Random(0))


def test_a_bot_stopped_while_reading_finishes_the_job_later():
    with BotApiServer() as api:

        def run_until(text, meanwhile=lambda: None):
            command = [*COMMAND, "telegram"]
            with subprocess.Popen(
                command, env=bot_environment(api), stderr=subprocess.PIPE, text=True
            ) as bot:
                try:
                    with api.changed:
                        assert api.changed.wait_for(lambda: any(text in m.text for m in api.shown(1)), 90)
                    meanwhile()
                finally:
                    bot.terminate()
                log = bot.communicate()[1]
            assert bot.returncode == 0
            assert "Traceback" not in log
            assert TOKEN not in log

        def start_another():
            second = subprocess.run(
                [*COMMAND, "telegram"], env=bot_environment(api), capture_output=True, text=True
            )
            assert "already running" in second.stderr

        api.say(1, "sample:science")
        run_until("Reading")
        run_until("Pre-test 1/6", start_another)


def test_a_refused_token_is_not_repeated():
    with BotApiServer() as api:
        environment = bot_environment(api, token="1:wrong-secret")
        bot = subprocess.run([*COMMAND, "telegram"], env=environment, capture_output=True, text=True)
    assert (bot.returncode, bot.stderr) == (
        1,
        "Telegram refused the token; ask @BotFather for the current one.\n",
    )
