"""Which key does what. While the learner is typing, a letter needs Ctrl; with Ctrl it works everywhere."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from string import ascii_lowercase

from tutorbot.dialogue.events import Input, Verb
from tutorbot.dialogue.replies import Action

Send = Callable[[Input], bool]

KEYS = {
    **dict.fromkeys((Verb.NEXT, Verb.CHOOSE, Verb.LEARN, Verb.RESUME), "enter"),
    **dict.fromkeys((Verb.CANCEL, Verb.HOME), "escape"),
    **dict.fromkeys((Verb.PRACTICE, Verb.AGAIN), "p"),
    Verb.BACK: "left",
    Verb.SKIP: "s",
    Verb.HINT: "t",
    Verb.FLAG: "f",
    Verb.GOOD: "g",
    Verb.OKAY: "o",
    Verb.BAD: "b",
    Verb.UNDO: "z",
    Verb.RIGHT: "r",
    Verb.WRONG: "w",
    Verb.MISSED: "m",
    Verb.EXPORT: "e",
    Verb.REVIEW: "r",
    Verb.STATS: "s",
    Verb.RATE: "t",
    Verb.WEAKEST: "w",
    Verb.DELETE: "d",
    Verb.MYDATA: "e",
}
REASON_KEYS = ("f2", "f3", "f4", "f5")
ALL_KEYS = (
    *("enter", "escape", "left", "right", "f1", "f9", *REASON_KEYS),
    *(
        f"{prefix}{letter}"
        for letter in ascii_lowercase
        for prefix in ("", "ctrl+")
        if prefix + letter != "ctrl+q"
    ),
)


@dataclass(frozen=True)
class Key:
    name: str
    label: str  # empty for a key that the footer leaves out
    run: Callable[[], object]

    def answers_to(self, pressed: str) -> bool:
        return pressed in (self.name, f"ctrl+{self.name}")

    @property
    def shown(self) -> str:
        return {"escape": "esc", "left": "←"}.get(self.name, self.name).replace("ctrl+", "^")


def keys_for(actions: Iterable[Action], send: Send, *, typing: bool = False) -> list[Key]:
    reasons = iter(REASON_KEYS)
    named = ((next(reasons) if a.verb is Verb.WHY else KEYS[a.verb], a) for a in actions)
    return [
        Key(f"ctrl+{name}" if typing and len(name) == 1 else name, action.label, partial(send, action.event))
        for name, action in named
    ]
