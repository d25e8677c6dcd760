"""Writes an export into the current folder, never over another file."""

from itertools import count
from pathlib import Path

from tutorbot.errors import TutorError


def save_new(name: str, data: bytes) -> Path:
    wanted = Path(name).absolute()
    names = (wanted.with_stem(f"{wanted.stem} ({n})") if n > 1 else wanted for n in count(1))
    path = next(path for path in names if not path.exists())
    save(path, data)
    return path


def save(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise TutorError(f"{path} can't be written: {error.strerror}.") from None
