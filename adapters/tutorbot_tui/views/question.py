"""A question: to answer, or with its answer on show."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tutorbot.dialogue.replies import Ask, Card, Phase
from tutorbot_tui import drawing
from tutorbot_tui.keys import Key, keys_for
from tutorbot_tui.views.view import Field, View


class QuestionView(View):
    SHOWS = (Ask, Card)
    prompt = ""
    takes_words = True

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="card", can_focus=False):
            yield Static(id="section")
            yield Static(id="prompt")
            yield Static(id="aside")
        yield Field(placeholder="Type the missing words, or ? if you don't know")

    def show(self, screen: Ask | Card) -> None:
        field = self.query_one(Field)
        if screen.prompt != self.prompt:
            field.clear()
        self.actions, self.prompt = screen.actions, screen.prompt
        self.put("#section", Content(screen.place.section))
        field.display = isinstance(screen, Ask)
        # A card can replace the field in mid-word, and the letters that follow must not act as keys.
        self.takes_words = screen.place.phase is not Phase.RATING
        if isinstance(screen, Ask):
            self.put("#prompt", drawing.prompt(screen.prompt))
            hint = Content.assemble("Hint: ", (screen.hint, "bold $text-warning"))
            self.put("#aside", hint if screen.hint else Content())
            self.take_focus(Field)
        else:
            self.put("#prompt", drawing.prompt(screen.prompt))
            answer = Content.assemble("Answer: ", (screen.answer, "bold $text-success"))
            self.put("#aside", drawing.lines(answer, Content(screen.note)))
            self.screen.set_focus(None)

    def keys(self) -> list[Key]:
        field = self.query_one(Field)
        answer = [Key("enter", "Answer", lambda: field.submit(self.send))] if field.display else []
        return answer + keys_for(self.actions, self.send, typing=self.takes_words)
