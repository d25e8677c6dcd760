"""Each reader's time and memory on a text of the usual size, and on one ten times as long.

python -m benchmarks.readers [--words 10000]

The files are built from the sample texts. Each is read in a fresh process that has already read a small
file of its format, so that imports are not counted.
"""

import argparse
import html
import itertools
import multiprocessing
import textwrap
import time
import timeit
from collections.abc import Callable
from pathlib import Path

from tests.support import documents
from tutorbot.settings import Settings
from tutorbot.sources.loading import load, read_bytes
from tutorbot.sources.samples import SAMPLES
from tutorbot.sources.source import Sample

PARAGRAPHS_PER_PAGE = 4


def paragraphs(words: int) -> list[str]:
    blocks = [block for key in SAMPLES for block in load(Sample(key), Settings()).blocks]
    prose = [block.text.encode("cp1252", "ignore").decode("cp1252") for block in blocks if not block.level]
    count = round(words * len(prose) / sum(len(text.split()) for text in prose))
    return [f"{text} That is point {n}." for n, text in zip(range(count), itertools.cycle(prose))]


def pages(texts: list[str]) -> list[list[str]]:
    return [texts[start : start + PARAGRAPHS_PER_PAGE] for start in range(0, len(texts), PARAGRAPHS_PER_PAGE)]


def as_html(texts: list[str]) -> str:
    return "".join(f"<p>{html.escape(text)}</p>" for text in texts)


def as_pdf(texts: list[str]) -> bytes:
    return documents.pdf(
        *(
            [line for n, text in enumerate(page) for line in documents.column(text, y=60 + 170 * n)]
            for page in pages(texts)
        )
    )


FORMATS: dict[str, Callable[[list[str]], bytes]] = {
    "plain.txt": lambda texts: "\n\n".join(texts).encode(),
    "wrapped.txt": lambda texts: "\n\n".join(map(textwrap.fill, texts)).encode(),
    "notes.md": lambda texts: "\n\n".join(texts).encode(),
    "wikipedia.html": lambda texts: f'<body class="mw-parser-output">{as_html(texts)}'.encode(),
    "page.html": lambda texts: f"<article>{as_html(texts)}</article>".encode(),
    "paper.pdf": as_pdf,
    "essay.docx": lambda texts: documents.docx(*map(documents.paragraph, texts)),
    "book.epub": lambda texts: documents.epub(*(f"<body>{as_html(page)}</body>" for page in pages(texts))),
}


def megabytes(field: str) -> float:
    """From Linux's own count, which sees the C libraries' memory too."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) / 1000


def measure(name: str, warm_up: bytes, data: bytes) -> tuple[float, float, int]:
    """CPU seconds, growth of the peak memory, and words kept."""
    read_bytes(warm_up, name)
    before = megabytes("VmRSS")
    kept = read_bytes(data, name).blocks
    growth = megabytes("VmHWM") - before
    seconds = timeit.repeat(lambda: read_bytes(data, name), timer=time.process_time, repeat=3, number=1)
    return min(seconds), growth, sum(len(block.text.split()) for block in kept)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--words", type=int, default=10_000)
    words = parser.parse_args().words
    print("| file | words kept | ms | ms at 10× | growth | MB | MB at 10× |\n|---|---|---|---|---|---|---|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, build in FORMATS.items():
            (seconds, memory, kept), (more_seconds, more_memory, more_kept) = (
                pool.apply(measure, (name, build(paragraphs(300)), build(paragraphs(size))))
                for size in (words, 10 * words)
            )
            print(
                f"| {name} | {kept:,} and {more_kept:,} | {1000 * seconds:.0f} | {1000 * more_seconds:.0f} "
                f"| {more_seconds / seconds:.1f}× | {memory:.1f} | {more_memory:.1f} |"
            )


if __name__ == "__main__":
    main()
