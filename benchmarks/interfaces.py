"""From a source to its first question, and from an answer to the next, through every interface.

python -m benchmarks.interfaces FILE...
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import spacy

import tutorbot
from benchmarks.timing import (
    Terminal,
    duration,
    heading,
    peak_megabytes,
    row,
    run,
    scratch_home,
    seconds,
    typical,
)
from tests.support.crashes import COMMAND, bot_environment
from tests.support.telegram import BotApiServer
from tutorbot.questions.pipeline import locate

BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("What would you like")
Bare().run()
"""
READING_SECONDS = 2  # of the first question, during which the grader loads its word lists
WHOLE = ("--section", "")


def starting(pipeline: Path) -> None:
    def first_screen(*command: str) -> float:
        with Terminal(*command) as terminal:
            return terminal.until("What would you like")

    heading("Starting", "Time", "Against", "Ratio")
    loading = median(
        run(sys.executable, "-c", f"import spacy; spacy.load({str(pipeline)!r})")[0] for _ in range(5)
    )
    with scratch_home():
        for name, arguments in (("--help", ["--help"]), ("quiz sample:science", ["quiz", "sample:science"])):
            ours = median(run(*COMMAND, *arguments)[0] for _ in range(5))
            row(
                f"`tutorbot {name}`",
                duration(ours),
                f"loading spaCy, {duration(loading)}",
                f"{ours / loading:.2f}",
            )
        bare = median(first_screen(sys.executable, "-c", BARE_APP) for _ in range(7))
        ours = median(first_screen(*COMMAND, "tui") for _ in range(7))
        row(
            "The app's first screen",
            duration(ours),
            f"a bare Textual app, {duration(bare)}",
            f"{ours / bare:.2f}",
        )


def in_python(files: list[Path], pipeline: Path) -> None:
    nlp = spacy.load(pipeline)
    heading("Python, warm", "Words", "`read`", "`make_questions`", "spaCy's full parse", "Times faster")
    with scratch_home():
        tutorbot.make_questions(tutorbot.read("sample:science"))
        for file in files:
            document = tutorbot.read(file)
            paragraphs, words = document.text.split("\n\n"), len(document.text.split())
            share = 1 + words // 20_000  # a long text's parse is timed on every nth paragraph
            parse = share * seconds(lambda p=paragraphs[::share]: list(nlp.pipe(p, batch_size=64)))
            reading = typical(lambda f=file: tutorbot.read(f), 3)
            making = typical(lambda d=document: tutorbot.make_questions(d, 12), 3)
            row(
                file.name,
                f"{words:,}",
                *map(duration, (reading, making, parse)),
                f"{parse / (reading + making):.1f}",
            )


def in_terminal(program: str, file: Path) -> tuple[str, ...]:
    with scratch_home(), Terminal(*COMMAND, program, file, *WHOLE) as terminal:
        first = terminal.until("1/6")
        time.sleep(READING_SECONDS)
        turns = [terminal.press("mitocondria\r").until(f"{n}/6") for n in range(2, 7)]
        return duration(first), duration(median(turns)), f"{peak_megabytes(terminal.process.pid):.0f} MB"


def in_telegram(file: Path) -> tuple[str, ...]:
    """The bot is running, and its worker has read one text."""
    with scratch_home(), BotApiServer() as api:

        def until(user: int, text: str) -> float:
            start = time.perf_counter()
            with api.changed:
                api.changed.wait_for(
                    lambda: any(text in m.text or "long text" in m.text for m in api.shown(user)[-1:]), 120
                )
            if "The whole text" in (last := api.shown(user)[-1]).buttons:
                api.tap(user, last.id, last.buttons["The whole text"])
                with api.changed:
                    api.changed.wait_for(lambda: text in api.shown(user)[-1].text, 120)
            return time.perf_counter() - start

        with subprocess.Popen(
            [*COMMAND, "telegram"], env=bot_environment(api), stderr=subprocess.DEVNULL
        ) as bot:
            try:
                api.say(1, "sample:science"), until(1, "1/6")
                api.upload(2, file.name, file.read_bytes())
                first = until(2, "1/6")
                turns = [api.say(2, "mitocondria") and until(2, f"{n}/6") for n in range(2, 7)]
                return duration(first), duration(median(turns)), f"{peak_megabytes(bot.pid):.0f} MB"
            finally:
                bot.terminate()


def main(files: list[Path]) -> None:
    pipeline = locate("", print)
    starting(pipeline)
    in_python(files, pipeline)
    heading("Source", "Interface", "To the first question", "Answer to next question", "Peak memory")
    for file in files:
        with scratch_home():
            time_taken, peak = run(*COMMAND, "quiz", file)
        row(file.name, "`quiz`, cold", duration(time_taken), "", f"{peak:.0f} MB")
        for program in ("chat", "tui"):
            row("", f"`{program}`, cold", *in_terminal(program, file))
        row("", "Telegram, warm", *in_telegram(file))


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
