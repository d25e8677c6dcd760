"""The manual stays true."""

import doctest
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from typer.main import get_command

from tutorbot.dialogue.events import Verb
from tutorbot.settings import Settings
from tutorbot_cli.main import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("models/*/*.md")]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def test_the_example_config_holds_every_setting_at_its_default(monkeypatch):
    monkeypatch.delenv("TUTORBOT_WIKIPEDIA__URL"), monkeypatch.delenv("TUTORBOT_TELEGRAM__API_URL")
    assert tomllib.loads((ROOT / "config.example.toml").read_text()) == Settings().model_dump(mode="json")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_python_examples_run(page, capsys):
    code = "\n".join(blocks(page, "python"))
    if code.startswith(">>>"):
        example = doctest.DocTestParser().get_doctest(code, {}, page.name, None, 0)
        assert doctest.DocTestRunner().run(example).failed == 0
    else:
        exec(code, {})
        assert "_____" in capsys.readouterr().out


@each_page
def test_commands_and_their_options_exist(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    for line in (line for line in lines if re.match(r"\s*tutorbot ", line)):
        words, command = shlex.split(line.rstrip("\\"), comments=True)[1:], get_command(app)
        while words and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        options = {name for parameter in command.params for name in parameter.opts}
        assert {word for word in words if re.match(r"--?\w", word)} <= options, line


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_slash_commands_exist():
    named = {
        name
        for page in ("learning", "teaching")
        for name in re.findall(r"`/(\w+)", (ROOT / f"docs/{page}.md").read_text())
    }
    assert named - {"quit"} <= set(Verb)
