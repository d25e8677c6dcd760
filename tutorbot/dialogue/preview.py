"""A teacher looks over a lesson before sharing it. A dropped question takes its pair with it."""

from dataclasses import dataclass, field, replace

from tutorbot.dialogue.events import Pressed, Typed, Verb
from tutorbot.dialogue.machine import Activity, Step
from tutorbot.dialogue.opinions import Opinions
from tutorbot.dialogue.records import Published, Rated
from tutorbot.dialogue.replies import Action, Group, Notice, Phase, Remark, Report, Row, Screen
from tutorbot.lesson.plan import FEWEST_PAIRS, SPARES, Pair, Plan, questions_of
from tutorbot.questions.question import Question


@dataclass(frozen=True)
class Preview(Activity):
    title: str
    credit: str
    document: str
    plan: Plan
    opinions: Opinions = field(default_factory=Opinions)

    @property
    def under_way(self) -> bool:
        return True

    def view(self) -> Screen:
        pairs, size = self._kept(), self.plan.size
        groups = [
            self._group("Questions", pairs[:size]),
            self._group("Spares, for flagged ones", pairs[size:]),
        ]
        enough = len(pairs) >= min(size, FEWEST_PAIRS)
        line = (
            "Drop any question that you dislike: its partner in the other test goes too. Then make the link."
            if enough
            else "Too few questions are left for a lesson. Undo, or share a longer text."
        )
        publish = (Action(Verb.PUBLISH, "Make the link"),) if enough else ()
        actions = (*publish, *self.opinions.follow_ups(), Action(Verb.CANCEL, "Cancel"))
        return Report(self.title, (line,), actions, (), tuple(g for g in groups if g.rows), self.credit)

    def react(self, event: Typed | Pressed) -> Step[Activity]:
        remarks: tuple[Remark, ...]
        match event:
            case Pressed(Verb.DROP, number):
                rated = self.opinions.rate(
                    Verb.FLAG, self._all()[int(number) - 1], Phase.REPORT, missed=False
                )
                remarks = (Notice(f"Dropped question {number} and its partner. Say why, if you like."),)
            case Pressed(Verb.WHY | Verb.UNDO) if self.opinions.latest:
                rated = self.opinions.follow_up(event, self.opinions.latest)
                remarks = rated.remarks
            case Pressed(Verb.PUBLISH):
                pairs = self._kept()
                plan = replace(self.plan, pairs=tuple(pairs), size=min(self.plan.size, len(pairs)))
                return Step(self, (), (Published(self.title, self.credit, self.document, plan),), closed=True)
            case Pressed():
                return Step(self, closed=True)
            case _:
                return self.say("Drop a question, make the link, or cancel.")
        records = tuple(
            replace(r, document=self.document) if isinstance(r, Rated) else r for r in rated.records
        )
        return Step(replace(self, opinions=rated.state), remarks, records)

    def _all(self) -> list[Question]:
        return questions_of(self.plan.pairs)

    def _kept(self) -> list[Pair]:
        return self.plan.without(self.opinions.flagged())[: self.plan.size + SPARES]

    def _group(self, heading: str, pairs: list[Pair]) -> Group:
        listed = questions_of(pairs)
        rows = (
            Row(
                n, question.prompt, f"Answer: {question.answer}", actions=(Action(Verb.DROP, "Drop", str(n)),)
            )
            for n, question in enumerate(self._all(), 1)
            if question in listed
        )
        return Group(heading, tuple(rows))
