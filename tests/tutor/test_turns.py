from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

from sqlalchemy import func, select

from tests.support.learners import AtTutor
from tutorbot.dialogue.events import Mode, Pressed, Request, Stored, Typed, Verb, Words
from tutorbot.dialogue.replies import Ask, Home, Message, Phase, Working
from tutorbot.sources.source import File, Pasted, Sample
from tutorbot.store import activities, tables
from tutorbot.tutor.turns import TERMINAL, Access, Failed, Learner
from tutorbot.tutor.tutor import Tutor

MEMBER, OTHER = Learner("member", Access.MEMBER), Learner("other", Access.MEMBER)


def count(tutor, table):
    with tutor.database.reading() as db:
        return db.scalar(select(func.count()).select_from(table))


def sentences(learner):
    with learner.tutor.database.reading() as db:
        state = activities.by_id(db, learner.learner.id, learner.turn.position.activity).state
    return {item.question.sentence for item in state.drill.queue}


def test_a_repeated_key_gets_the_same_turn_and_counts_once(tutor):
    AtTutor(tutor).begin()
    turns = [tutor.send(TERMINAL, Typed("guess"), key="update 1") for _ in range(2)]
    assert turns[0] == turns[1]
    assert count(tutor, tables.answers) == 1


def test_two_terminals_answering_at_once_count_once(tutor):
    position = AtTutor(tutor).begin().turn.position
    with Tutor() as second, ThreadPoolExecutor(2) as pool:
        for _ in range(6):
            turns = list(
                pool.map(lambda door, at=position: door.send(TERMINAL, Typed("guess"), at), (tutor, second))
            )
            assert sorted(turn.stale for turn in turns) == [False, True]
            assert turns[0].screen == turns[1].screen
            position = turns[0].position
    assert count(tutor, tables.answers) == 6


def test_two_terminals_can_take_different_lessons(tutor):
    first = AtTutor(tutor).begin(title="First").turn.position
    second = AtTutor(tutor).begin(title="Second").turn.position
    assert tutor.send(TERMINAL, Typed("?"), first).screen.place.title == "First"
    assert tutor.send(TERMINAL, Typed("?"), second).screen.place.title == "Second"


def test_a_link_in_mid_lesson_asks_first_and_a_failure_leads_back(tutor):
    learner = AtTutor(tutor, MEMBER).begin()
    question = learner.screen
    assert isinstance(learner.type("https://example.org/page").screen, Message)
    assert learner.press(Verb.CANCEL).screen == question
    assert isinstance(learner.type("https://example.org/page").type("1").screen, Working)
    assert learner.send(Failed("No network.")).screen == question
    assert (learner.turn.error, count(tutor, tables.answers)) == ("No network.", 0)


def test_no_learner_reaches_anothers_lesson_or_text(tutor):
    theirs = AtTutor(tutor, MEMBER).begin()
    with tutor.database.reading() as db:
        document = db.scalar(select(tables.documents.c.id))
    other = AtTutor(tutor, OTHER)
    for verb in (Verb.RESUME, Verb.AGAIN, Verb.EXPORT, Verb.DELETE):
        assert "no such lesson" in other.press(verb, 1).said
    assert isinstance(other.send(Typed("guess"), at=theirs.turn.position).screen, Home)
    assert other.ask_for(Request(Stored(document))).turn.error


def test_only_the_owner_reads_the_machines_files(tutor, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("A secret is kept in this file. " * 50)
    for source in (File(str(notes)), Words(str(notes))):
        assert AtTutor(tutor, MEMBER).ask_for(Request(source)).turn.error
    assert count(tutor, tables.documents) == 0


def test_the_same_source_resumes_and_then_moves_on_to_new_questions(tutor):
    request = Request(Sample("science"), Mode.PRACTICE, count=5)
    learner = AtTutor(tutor).ask_for(request)
    first = sentences(learner)
    learner.press(Verb.SKIP).press(Verb.NEXT).press(Verb.HOME).ask_for(request)
    assert learner.screen.place.number == 2
    learner.go_until(knows=lambda _: False).press(Verb.NEXT).ask_for(request)
    assert len(sentences(learner) - first) == 5
    assert count(tutor, tables.documents) == 1


def test_a_flagged_question_is_never_asked_again(tutor):
    request = Request(Sample("history"), Mode.PRACTICE, count=200)
    learner = AtTutor(tutor).ask_for(request)
    flagged = learner.screen.prompt
    learner.press(Verb.FLAG).press(Verb.DELETE).type("1").ask_for(request)
    while isinstance(learner.screen, Ask):
        assert learner.screen.prompt != flagged
        learner.press(Verb.SKIP).press(Verb.NEXT)


def test_a_long_text_offers_its_parts(tutor):
    chapters = [
        (files("tutorbot.sources.samples") / f"{key}.md").read_text() for key in ("science", "history")
    ]
    book = "\n\n".join(
        text.replace("\n## ", "\n### ").replace("# ", f"# Part {n}: ", 1)
        for n, text in enumerate(chapters * 6, 1)
    )
    learner = AtTutor(tutor).ask_for(Request(Pasted(book)))
    labels = [option.label for option in learner.screen.options]
    assert labels[-1] == "The whole text"
    printing = next(n for n, label in enumerate(labels, 1) if "Printing" in label)
    learner.ask_for(Pressed(Verb.CHOOSE, str(printing)))
    assert learner.phase is Phase.PRE_TEST


def test_forgetting_asks_first_and_leaves_nothing(tutor):
    learner = AtTutor(tutor, MEMBER).begin().press(Verb.FLAG).go_until()
    learner.press(Verb.FORGET).press(Verb.CANCEL)
    assert count(tutor, tables.lessons) == 1
    learner.send(Pressed(Verb.FORGET), key="a").send(Typed("1"), key="b")
    assert {
        table.name: count(tutor, table) for table in tables.metadata.sorted_tables if count(tutor, table)
    } == {}


def test_resume_goes_back_to_the_lesson_last_worked_on(tutor, clock):
    learner = AtTutor(tutor, MEMBER).begin(title="One").begin(title="Two")
    clock.skip(hours=1)
    learner.press(Verb.RESUME, 1).answer()
    assert learner.type("www.example.org/page").press(Verb.RESUME).screen.place.title == "One"
    assert learner.press(Verb.STOP).press(Verb.RESUME).screen.place.title == "One"
    assert isinstance(learner.press(Verb.STOP).type("Volcano").press(Verb.RESUME).screen, Working)


def test_words_after_a_lesson_are_offered_as_the_next_topic(tutor):
    learner = AtTutor(tutor, MEMBER).begin().go_until()
    report = learner.screen
    assert "a lesson on “thanks”" in learner.type("thanks").screen.text
    assert learner.type("no").screen == report
    assert learner.press(Verb.NEXT).type("godd").said == "Choose good, okay or bad."
    assert learner.type("Tides").type("yes").screen.request == Request(Words("Tides"))
    learner.press(Verb.HOME)
    assert count(tutor, tables.activities) == 1


def test_a_link_after_a_lesson_starts_the_next_at_once(tutor):
    assert isinstance(AtTutor(tutor).begin().go_until().type("https://example.org/page").screen, Working)


def test_idk_is_not_knowing(tutor):
    learner = AtTutor(tutor).begin().go_until(Phase.PRACTICE)
    assert learner.type("I don’t know").screen.answer


def test_a_part_without_questions_leads_back_to_the_list(tutor):
    chatter = "Why would you ever wonder about all of that? " * 50
    chapter = (files("tutorbot.sources.samples") / "science.md").read_text().replace("\n#", "\n##")[2:]
    book = f"Dedicated to the patient.\n\n## Musings\n\n{chatter}" + f"\n\n## {chapter}" * 11
    learner = AtTutor(tutor).ask_for(Request(Pasted(book)))
    choices = learner.screen
    learner.ask_for(choices.options[0].event)
    assert (learner.said, learner.screen) == ("That part gives too few questions.", choices)
    assert learner.ask_for(choices.options[1].event).phase is Phase.PRE_TEST
