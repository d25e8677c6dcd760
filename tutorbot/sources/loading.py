"""From a Source to its Document."""

from collections.abc import Callable
from importlib import resources
from pathlib import Path

from tutorbot.errors import SourceError
from tutorbot.settings import Settings
from tutorbot.sources import formats, limits
from tutorbot.sources.cleaning.assembly import one_line
from tutorbot.sources.document import Document
from tutorbot.sources.samples import SAMPLES
from tutorbot.sources.source import File, Link, Pasted, Sample, Source, Topic


def load(
    source: Source,
    settings: Settings,
    *,
    public_only: bool = False,
    progress: Callable[[str], None] = lambda _: None,
) -> Document:
    """With `public_only`, for what strangers send, a link may lead to public addresses only."""
    match source:
        case File(path):
            progress(f"Reading {one_line(Path(path).name)}")
            return read_bytes(_contents(Path(path)), Path(path).name)
        case Pasted(text):
            return formats.read_text(text)
        case Sample(key):
            return _sample(key)
        case Topic() | Link():
            from tutorbot.sources.online import fetching

            return fetching.fetch(source, settings.wikipedia, public_only=public_only, progress=progress)


def read_bytes(data: bytes, name: str) -> Document:
    """An upload or standard input. The name may be empty, or lack an extension."""
    limits.check_size(len(data))
    return formats.read_file(data, name)


def _contents(path: Path) -> bytes:
    shown = one_line(str(path))
    try:
        if path.is_dir():
            raise SourceError(f"{shown} is a folder; choose one of the files in it.")
        limits.check_size(path.stat().st_size)
        with path.open("rb") as file:
            # A pipe or a device states no size.
            return file.read() if path.is_file() else file.read(limits.FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise SourceError(f"There is no such file: {shown}") from None
    except OSError as error:
        raise SourceError(f"{shown} can't be read: {(error.strerror or 'unknown error').lower()}.") from None


def _sample(key: str) -> Document:
    if key not in SAMPLES:
        raise SourceError(f"There is no sample called “{one_line(key)}”; choose from {', '.join(SAMPLES)}.")
    text = resources.files("tutorbot.sources.samples").joinpath(f"{key}.md").read_text(encoding="utf-8")
    return formats.read_text(text, ".md")
