"""What the benchmarks share: scratch homes, timed commands, a terminal, and the table."""

import os
import pty
import select
import subprocess
import tempfile
import termios
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from typing import Self

NOWHERE = "http://127.0.0.1:9"


@contextmanager
def scratch_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"TUTORBOT_HOME": home, "TUTORBOT_WIKIPEDIA__URL": NOWHERE}
        yield Path(home)


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def typical(action: Callable[[], object], runs: int = 5) -> float:
    return median(seconds(action) for _ in range(runs))


def p99(times: Sequence[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[98]


def peak_megabytes(pid: int) -> float:
    """Of a running process and its children, on Linux."""
    status = Path(f"/proc/{pid}/status").read_text()
    children = [
        c for task in Path(f"/proc/{pid}/task").iterdir() for c in (task / "children").read_text().split()
    ]
    return int(status.split("VmHWM:")[1].split()[0]) / 1024 + sum(
        peak_megabytes(int(child)) for child in children
    )


def run(*command: object) -> tuple[float, float]:
    """Seconds and peak megabytes, the latter sampled while it runs."""
    start, peak = time.perf_counter(), 0.0
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(list(map(str, command)), **quiet) as process:
        while process.poll() is None:
            with suppress(OSError, IndexError):
                peak = max(peak, peak_megabytes(process.pid))
            time.sleep(0.01)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, peak


class Terminal:
    """A program in a pseudo-terminal of 80 by 24."""

    def __init__(self, *command: object) -> None:
        self.screen, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.since = time.perf_counter()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        self.process = subprocess.Popen(
            list(map(str, command)), env=os.environ | {"TERM": "xterm-256color"}, **streams
        )
        os.close(theirs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    def press(self, keys: str) -> Self:
        while select.select([self.screen], [], [], 0.3)[0] and os.read(self.screen, 65536).count(b"\n") > 1:
            pass  # until the last screen is drawn whole
        self.since = time.perf_counter()
        os.write(self.screen, keys.encode())
        return self

    def until(self, text: str) -> float:
        """Seconds from the start, or from the last keys, until the text is drawn."""
        drawn = b""
        while text.encode() not in drawn:
            if not select.select([self.screen], [], [], 120)[0] or time.perf_counter() - self.since > 120:
                raise SystemExit(f"{text!r} never appeared")
            drawn += os.read(self.screen, 65536)
        return time.perf_counter() - self.since


def duration(value: float) -> str:
    return (
        f"{value:.2f} s"
        if value >= 0.2
        else f"{1000 * value:.0f} ms"
        if value >= 0.01
        else f"{1000 * value:.1f} ms"
    )


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*("---" for _ in columns))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
