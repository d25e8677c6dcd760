"""kill -9 at random moments, and checks that nothing is lost. Tests take a few rounds, benchmarks many."""

import os
import subprocess
import sys
import time
from itertools import count

from sqlalchemy import select

from tests.support.learners import AtTutor
from tests.support.telegram import TOKEN, BotApiServer
from tutorbot.dialogue.events import Verb
from tutorbot.dialogue.replies import Ask, Phase
from tutorbot.store.tables import answers
from tutorbot.tutor.turns import Access, Learner

COMMAND = (sys.executable, "-m", "tutorbot_cli")


def bot_environment(api, **settings):
    values = {"token": TOKEN, "api_url": api.url, "open_to_all": "true", "rate_limit": "false", **settings}
    return os.environ | {f"TUTORBOT_TELEGRAM__{name.upper()}": value for name, value in values.items()}


def stored_guesses(tutor, learner):
    query = select(answers.c.typed).where(answers.c.learner == learner.id, answers.c.typed.like("guess%"))
    with tutor.database.reading() as db:
        return list(db.scalars(query.order_by(answers.c.id)))


def at_a_test_question(learner):
    """Moves on to where two more guesses each lead to another question."""
    screen = learner.send(None).screen
    if not (isinstance(screen, Ask) and screen.place.number + 2 <= screen.place.total):
        learner.begin().go_until(Phase.POST_TEST)
    return learner.screen.place.number


def read_to_prompt(process):
    text = b""
    while not text.endswith(b"\n> "):
        byte = process.stdout.read(1)
        assert byte, text
        text += byte
    return text.decode()


def kill_chat(tutor, rounds, random):
    learner, guesses = AtTutor(tutor), (f"guess {n}" for n in count())
    for _ in range(rounds):
        number, kept = at_a_test_question(learner), stored_guesses(tutor, learner.learner)
        seen, unseen = next(guesses), next(guesses)
        with subprocess.Popen(
            [*COMMAND, "chat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        ) as chat:
            assert learner.screen.prompt in read_to_prompt(chat)
            chat.stdin.write(f"{seen}\n".encode())
            read_to_prompt(chat)
            chat.stdin.write(f"{unseen}\n".encode())
            time.sleep(random.uniform(0, 0.015))
            chat.kill()
        added = stored_guesses(tutor, learner.learner)[len(kept) :]
        assert added in ([seen], [seen, unseen])
        assert learner.send(None).screen.place.number == number + len(added)


def kill_bot(tutor, rounds, random, people=3):
    """Each answers once before the kill. After the restart, each must see the next question."""
    learners = {
        user: AtTutor(tutor, Learner(f"telegram:{user}", Access.MEMBER)) for user in range(1, people + 1)
    }
    sent = {user: [] for user in learners}
    with BotApiServer() as api:

        def await_question(user, number):
            def arrived():
                return any(f"Post-test {number}/12" in message.text for message in api.shown(user)[-1:])

            with api.changed:
                assert api.changed.wait_for(arrived, 60), f"user {user} was left without question {number}"

        def start():
            return subprocess.Popen(
                [*COMMAND, "telegram"], env=bot_environment(api), stderr=subprocess.DEVNULL
            )

        bot = start()
        try:
            for round in range(rounds):
                numbers = {user: at_a_test_question(learner) for user, learner in learners.items()}
                for user, number in numbers.items():
                    api.chats[user].clear()
                    api.say(user, f"/{Verb.RESUME}")
                    await_question(user, number)
                for user in learners:
                    sent[user].append(f"guess {round}")
                    api.say(user, sent[user][-1])
                time.sleep(random.uniform(0, 0.03 * people))
                bot.kill(), bot.wait()
                bot = start()
                for user, learner in learners.items():
                    await_question(user, numbers[user] + 1)
                    assert stored_guesses(tutor, learner.learner) == sent[user]
                for user in learners:  # a reply to this shows that the replays are over
                    api.say(user, "/help")
                    with api.changed:
                        assert api.changed.wait_for(lambda u=user: "/forget" in api.shown(u)[-1].text, 60)
        finally:
            bot.kill(), bot.wait()
        assert not api.violations, api.violations
