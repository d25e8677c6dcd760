"""Slash commands, for the front-ends where people type them."""

import re

from tutorbot.dialogue.events import Pressed, Typed, Verb

COMMAND = re.compile(r"\s*/([A-Za-z]+)(?:\s+(.*))?", re.DOTALL)
SPELLINGS = {"practise": Verb.PRACTICE, **{verb.value: verb for verb in Verb}}


def parse(line: str) -> Typed | Pressed:
    """A mistyped command asks for help: it must not be graded as an answer. A path is no command."""
    command = COMMAND.fullmatch(line)
    if command is None:
        return Typed(line)
    verb = SPELLINGS.get(command[1].lower())
    return Pressed(verb, (command[2] or "").strip()) if verb else Pressed(Verb.HELP, f"/{command[1][:40]}")
