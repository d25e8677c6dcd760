"""A lesson's report: counts first, then the gain, then every answer."""

from tutorbot.dialogue.events import DONT_KNOW, Verb
from tutorbot.dialogue.replies import Action, Bar, Group, Phase, Report, Row
from tutorbot.dialogue.scoresheet import Answer, Scoresheet
from tutorbot.grading.verdict import Outcome
from tutorbot.lesson.gain import Result, Tally
from tutorbot.questions.question import Question

REPEATED = "Both tests asked the same questions, so this shows what you remember of them, not a wider gain."


def bars(tally: Tally, repeated: bool = False) -> tuple[Bar, ...]:
    before = Bar("Before", tally.before, tally.total)
    if repeated:
        return before, Bar("After", tally.after, tally.total)
    return (
        before,
        Bar("After, new", tally.after, tally.total),
        Bar("After, practised", tally.practised, tally.total),
    )


def counts(tally: Tally, repeated: bool = False) -> str:
    before, after, practised = (f"{n}/{tally.total}" for n in (tally.before, tally.after, tally.practised))
    if repeated:
        return f"Before {before}. After: {after} on the same questions."
    return f"Before {before}. After: {after} on new questions, {practised} on practised ones."


def summary(result: Result, repeated: bool, *, pooled: bool = False) -> list[str]:
    if not repeated:
        return [counts(result.tally), *result.in_words(pooled=pooled)]
    as_taken = f"Without late flags and corrections: {counts(result.as_taken, repeated)}"
    return [
        counts(result.tally, repeated),
        REPEATED,
        *([as_taken] if result.as_taken != result.tally else []),
    ]


def numbered(sheet: Scoresheet) -> dict[str, tuple[Question, Answer]]:
    """Answers are numbered as they were given, so that a flag in the report renumbers nothing."""
    questions = {question.id: question for question in sheet.test(Phase.POST_TEST)}
    listed = {q for pair in sheet.pairs(Phase.PRE_TEST, Phase.PRACTICE, Phase.POST_TEST) for q in pair.ids}
    answers = enumerate((answer for answer in sheet.answers if answer.question in listed), 1)
    return {str(n): (questions[a.question], a) for n, a in answers if a.question in questions}


def report(sheet: Scoresheet, title: str, credit: str) -> Report:
    result, repeated = sheet.result(), sheet.plan.repeated
    actions = (Action(Verb.NEXT, "Done"), *sheet.opinions.follow_ups())
    if not result.tally.total:
        return Report(title, ("Every question was flagged, so there is nothing to score.",), actions)
    lines = summary(result, repeated)
    if missed(sheet):
        actions += (Action(Verb.MISSED, "Practise what I missed"),)
    actions += (Action(Verb.EXPORT, "Export"),)
    return Report(title, tuple(lines), actions, bars(result.tally, repeated), _groups(sheet), credit)


def missed(sheet: Scoresheet) -> set[str]:
    after = (answer for _, answer in numbered(sheet).values() if answer.phase is Phase.POST_TEST)
    return {answer.question for answer in after if answer.outcome is not Outcome.CORRECT}


def _groups(sheet: Scoresheet) -> tuple[Group, ...]:
    new = sheet.form_b()
    groups: dict[str, list[Row]] = {}
    for number, (question, answer) in numbered(sheet).items():
        after = "After: new questions" if question in new else "After: practised questions"
        heading = "Before" if answer.phase is Phase.PRE_TEST else after
        groups.setdefault(heading, []).append(_row(sheet, number, question, answer))
    return tuple(Group(heading, tuple(rows)) for heading, rows in groups.items())


def _row(sheet: Scoresheet, number: str, question: Question, answer: Answer) -> Row:
    actions = sheet.opinions.about(question, number)
    detail = f"Answer: {question.answer}"
    if answer.typed == DONT_KNOW:
        return Row(int(number), question.prompt, f"{detail} · You didn't know", Outcome.WRONG, (), actions)
    if answer.typed != question.answer:
        detail += f" · You wrote: {answer.typed}"
    if answer.overruled:
        detail += " · Corrected by you"
    elif answer.outcome is Outcome.CLOSE:
        detail += " · Close, but only part of it"
    right = answer.outcome is Outcome.CORRECT
    override = (
        Action(Verb.WRONG, "I was wrong", number) if right else Action(Verb.RIGHT, "I was right", number)
    )
    return Row(
        int(number), question.prompt, detail, answer.outcome, answer.verdict.difference, (override, *actions)
    )
