"""kill -9 at 200 random moments. Each part stops with a failed assertion if anything is lost.

python -m benchmarks.crashes
"""

import os
import tempfile
import threading
import time
from pathlib import Path
from random import Random

from benchmarks.timing import heading, row, scratch_home, seconds
from tests.support.chronicles import rating_rows
from tests.support.crashes import kill_bot, kill_chat
from tests.support.mirror import Mirror, start_fetching
from tests.support.raters import import_rows, kill_retraining
from tutorbot.questions.pipeline import RELEASE, WHEEL, fetch
from tutorbot.tutor.tutor import Tutor

KILLS = 50  # of each kind


def kill_download(rounds: int, random: Random) -> int:
    """Of a file of the real one's size, from loopback. Says how often it was in place before the kill."""
    os.environ |= {"PATH": "", "NO_PROXY": "127.0.0.1"}  # or micromamba would fetch the real one
    whole = 0
    with Mirror(WHEEL.size) as mirror, tempfile.TemporaryDirectory() as scratch:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        usual = seconds(lambda: start_fetching(Path(scratch, "first"), mirror).wait())
        for round in range(rounds):
            cache = Path(scratch, str(round))
            with start_fetching(cache, mirror) as process:
                time.sleep(random.uniform(0.3, 1.1) * usual)
                process.kill()
            whole += (cache / RELEASE).exists()
            assert (fetch(cache, lambda _: None, mirror.wheel) / "parser/model").stat().st_size == WHEEL.size
        mirror.shutdown()
    return whole


def main() -> None:
    random = Random(0)
    heading("Killed", "Times", "Outcome")
    with scratch_home(), Tutor() as tutor:
        kill_chat(tutor, KILLS, random)
    row("`tutorbot chat`, around an answer", KILLS, "Resumed at the right question")
    with scratch_home(), Tutor() as tutor:
        kill_bot(tutor, KILLS, random)
    row("The bot, with three answers under way", KILLS, "Each counted once, and got its next question")
    with scratch_home() as home, Tutor() as tutor:
        import_rows(tutor, home, rating_rows("names"))
        promoted = kill_retraining(tutor, KILLS, random)
    row("`tutorbot retrain`", KILLS, f"Ratings intact; the new model whole ({promoted}) or absent")
    fetched = kill_download(KILLS, random)
    row("The first download", KILLS, f"The pipeline whole ({fetched}) or fetched again")


if __name__ == "__main__":
    main()
